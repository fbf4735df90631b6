; A UAV that stays in the table though no code uses it. Assembled with dxa and signed by dxv, once
; as it stands and once for validator 1.8, where dxv demands flags of 0.
target datalayout = "e-m:e-p:32:32-i1:32-i8:32-i16:32-i32:32-i64:64-f16:32-f32:32-f64:64-n8:16:32:64"
target triple = "dxil-ms-dx"

%"class.RWBuffer<float>" = type { float }

define void @main() {
  ret void
}

!dx.version = !{!0}
!dx.valver = !{!1}
!dx.shaderModel = !{!2}
!dx.resources = !{!3}
!dx.entryPoints = !{!7}

!0 = !{i32 1, i32 7}
!1 = distinct !{i32 1, i32 7}
!2 = !{!"cs", i32 6, i32 7}
!3 = !{null, !4, null, null}
!4 = !{!5}
!5 = !{i32 0, %"class.RWBuffer<float>"* undef, !"", i32 0, i32 0, i32 1, i32 10, i1 false, i1 false, i1 false, !6}
!6 = !{i32 0, i32 9}
!7 = !{void ()* @main, !"main", null, !3, !8}
!8 = !{i32 0, i64 8589934592, i32 4, !9}
!9 = !{i32 4, i32 1, i32 1}
