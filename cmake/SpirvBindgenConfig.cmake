# The entry point of find_package(SpirvBindgen), installed in <prefix>/share/cmake/SpirvBindgen.

# Unless the user chose a program, prefer that of this installation to the one that an earlier configure step found.
# Python uses `Scripts` for programs on Windows.
if(NOT SPIRV_BINDGEN OR "${SPIRV_BINDGEN}" STREQUAL "${_SPIRV_BINDGEN_DEFAULT}")
  unset(SPIRV_BINDGEN CACHE)
  find_program(
    SPIRV_BINDGEN
    spirv-bindgen
    PATHS "${CMAKE_CURRENT_LIST_DIR}/../../.."
    PATH_SUFFIXES bin Scripts
    NO_DEFAULT_PATH
    NO_CMAKE_FIND_ROOT_PATH
  )
  set(_SPIRV_BINDGEN_DEFAULT "${SPIRV_BINDGEN}" CACHE INTERNAL "")
endif()
include("${CMAKE_CURRENT_LIST_DIR}/SpirvBindgen.cmake")
