use rspirv::binary::{Assemble, Disassemble};

fn main() {
    let bytes = std::fs::read("module.spv").unwrap();
    let words: Vec<u32> = bytes.chunks(4).map(|word| u32::from_le_bytes(word.try_into().unwrap())).collect();
    let module = rspirv::dr::load_words(&words).unwrap();
    // rspirv writes its own generator id to the header.
    assert_eq!(module.assemble()[3..], words[3..]);
    assert!(module.disassemble().contains("OpRayQueryProceedKHR"));
    // This method exists in the generated file, but not in the `spirv` crate.
    assert!(rspirv::spirv::Op::Load.has_result());
}
