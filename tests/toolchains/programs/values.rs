#[path = "out/spirv.rs"]
mod spirv;

use spirv::{Capability, Dim, GlslStd450Op, MemoryAccess, Op};

const LOAD: (&str, bool, bool, usize, bool) =
    (Op::Load.name(), Op::Load.has_result(), Op::Load.has_result_type(), Op::Load.min_words(), Op::Load.is_variadic());

fn main() {
    assert_eq!(LOAD, ("OpLoad", true, true, 4, true));
    assert_eq!((spirv::MAGIC_NUMBER, Op::SDotKHR as u32, GlslStd450Op::Sin as u32), (0x0723_0203, 4450, 13));
    assert_eq!((Dim::from_u32(2), "3D".parse(), "Dim3D".parse(), Op::from_u32(9)), (Some(Dim::Dim3D), Ok(Dim::Dim3D), Ok(Dim::Dim3D), None));
    assert_eq!(Op::TraceRayKHR.required_capabilities(), [Capability::RayTracingKHR]);
    assert_eq!(Op::CooperativeMatrixLoadKHR.required_extensions(), ["SPV_KHR_cooperative_matrix"]);
    assert_eq!((Op::SDot.min_version(), Op::AtomicCompareExchangeWeak.last_version()), (Some((1, 6)), Some((1, 3))));
    assert_eq!((MemoryAccess::ALIGNED.name(), (MemoryAccess::ALIGNED | MemoryAccess::VOLATILE).name()), (Some("Aligned"), None));
    assert!(Op::TypeInt.is_type() && !Op::Load.is_type());
}
