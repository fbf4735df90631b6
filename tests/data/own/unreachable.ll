; What DXC's optimizer never leaves, assembled with dxa: a block that nothing reaches, a function
; that nothing calls, a ray query that nothing uses, and a handle chosen by a select.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%dx.types.Handle = type { i8* }
%dx.types.ResRet.f32 = type { float, float, float, float, i32 }
%"class.RWBuffer<float>" = type { float }
%"class.RWBuffer<vector<float, 4> >" = type { <4 x float> }

define void @main() {
  %query = call i32 @dx.op.allocateRayQuery(i32 178, i32 0)
  %thread = call i32 @dx.op.threadId.i32(i32 93, i32 0)
  %first = icmp eq i32 %thread, 0
  %narrow = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 0, i32 0, i1 false)
  %wide = call %dx.types.Handle @dx.op.createHandle(i32 57, i8 1, i32 1, i32 1, i1 false)
  %chosen = select i1 %first, %dx.types.Handle %narrow, %dx.types.Handle %wide
  %loaded = call %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32 68, %dx.types.Handle %chosen, i32 0, i32 undef)
  ret void
never:
  %long = zext i32 %thread to i64
  ret void
}

define internal double @uncalled(double %x) {
  ret double %x
}

declare i32 @dx.op.allocateRayQuery(i32, i32)
declare i32 @dx.op.threadId.i32(i32, i32)
declare %dx.types.Handle @dx.op.createHandle(i32, i8, i32, i32, i1)
declare %dx.types.ResRet.f32 @dx.op.bufferLoad.f32(i32, %dx.types.Handle, i32, i32)

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!8}

!0 = !{i32 1, i32 5}
!1 = !{i32 1, i32 9}
!2 = !{!"cs", i32 6, i32 5}
!3 = !{null, !4, null, null}
!4 = !{!5, !6}
!5 = !{i32 0, %"class.RWBuffer<float>"* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!6 = !{i32 1, %"class.RWBuffer<vector<float, 4> >"* undef, !"", i32 0, i32 1, i32 1, i32 10, i1 false, i1 false, i1 false, !7}
!7 = !{i32 0, i32 9}
!8 = !{void ()* @main, !"main", null, !3, !9}
!9 = !{i32 0, i64 34603012, i32 4, !10}
!10 = !{i32 4, i32 1, i32 1}
