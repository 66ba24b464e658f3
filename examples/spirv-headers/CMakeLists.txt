cmake_minimum_required(VERSION 3.20)
project(acme LANGUAGES CXX)

set(SPIRV_HEADERS_DIR "" CACHE PATH "A SPIRV-Headers checkout")
if(NOT SPIRV_HEADERS_DIR)
  message(FATAL_ERROR "Set SPIRV_HEADERS_DIR to a SPIRV-Headers checkout, or to a directory of grammars")
endif()

# These two commands replace add_subdirectory(${SPIRV_HEADERS_DIR}).
find_package(SpirvBindgen REQUIRED)
spirv_bindgen_headers(SPIRV-Headers GRAMMAR "${SPIRV_HEADERS_DIR}" OVERLAYS ../acme.json)

add_executable(example main.cpp)
target_compile_features(example PRIVATE cxx_std_11)
target_link_libraries(example PRIVATE SPIRV-Headers::SPIRV-Headers)
