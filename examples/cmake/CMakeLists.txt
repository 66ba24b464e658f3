cmake_minimum_required(VERSION 3.21)
project(acme LANGUAGES CXX)

include(../../cmake/SpirvBindgen.cmake)

spirv_bindgen_generate(acme_spirv TARGETS cpp11 OVERLAYS ../acme.json NAMESPACE acme)
spirv_bindgen_render(acme_statements
  TEMPLATE ../templates/statements.inc.j2 DATA ../templates/statements.json OUTPUT statements.inc
  OVERLAYS ../acme.json
)

add_executable(example main.cpp)
target_compile_features(example PRIVATE cxx_std_14)
target_link_libraries(example PRIVATE acme_spirv acme_statements)
