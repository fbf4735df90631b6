; Loads from resources that come as parameters, with no annotation, as DXC 1.5 wrote them for
; lib_6_x. Assembled with dxa.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.RWBuffer<vector<float, 4> >" = type { <4 x float> }

define void @wide(%"class.RWBuffer<vector<float, 4> >"* %buffer) {
  %value = load %"class.RWBuffer<vector<float, 4> >", %"class.RWBuffer<vector<float, 4> >"* %buffer
  %handle = call %dx.types.Handle @dx.op.createHandleForLib.wide(i32 160, %"class.RWBuffer<vector<float, 4> >" %value)
  %loaded = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %handle, i32 0, i32 undef)
  ret void
}

define void @unknown(%dx.types.Handle %handle) {
  %loaded = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %handle, i32 0, i32 undef)
  ret void
}

declare %dx.types.Handle @dx.op.createHandleForLib.wide(i32, %"class.RWBuffer<vector<float, 4> >")
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.entryPoints = !{!3}

!0 = !{i32 1, i32 3}
!1 = !{i32 1, i32 9}
!2 = !{!"lib", i32 6, i32 3}
!3 = !{null, !"", null, null, null}
