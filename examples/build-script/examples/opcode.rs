fn main() {
    assert_eq!(example::TYPE_OPCODES[0], (example::Op::TypeVoid as u32, "OpTypeVoid"));
    println!("{}", example::Op::WaveShuffleACME as u32);
}
