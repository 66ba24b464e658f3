# Compiles two files of SPIRV-Tools against the generated headers. CRATE is the directory of spirv-tools-sys.
cmake_minimum_required(VERSION 3.20)
project(consumer LANGUAGES CXX)

find_package(SpirvBindgen REQUIRED)
spirv_bindgen_headers(SPIRV-Headers GRAMMAR "${CRATE}/spirv-headers" OVERLAYS acme.json SETS extinst.acme.grammar.json)

set(tools "${CRATE}/spirv-tools")
add_library(consumer OBJECT "${tools}/source/opcode.cpp" "${tools}/source/binary.cpp" assertions.cpp)
target_compile_features(consumer PRIVATE cxx_std_17)
target_include_directories(consumer PRIVATE "${tools}" "${tools}/include" "${CRATE}/generated")
target_link_libraries(consumer PRIVATE SPIRV-Headers::SPIRV-Headers)
