#![no_std]

include!(concat!(env!("OUT_DIR"), "/spirv.rs"));
include!(concat!(env!("OUT_DIR"), "/type_opcodes.rs"));
