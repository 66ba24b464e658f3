# Runs spirv-bindgen from CMake. Needs CMake 3.20; with Visual Studio and Xcode, spirv_bindgen_render needs 3.21.
#
#   spirv_bindgen_headers(<name> [TARGETS <target>...] [AS_OF <when>] [NAMESPACE <name>] [CORRECTED] <common>)
#   spirv_bindgen_generate(<name> [TARGETS <target>...] [AS_OF <when>] [NAMESPACE <name>] [CORRECTED] <common>)
#   spirv_bindgen_render(<name> TEMPLATE <file> OUTPUT <file name> [DATA <file>] <common>)
#
#   <common>: [GRAMMAR <path>] [OVERLAYS <file>...] [SETS <file>...]
#             [SPIRV_VERSION <1.N>] [EXTENSIONS <name>...] [NO_PROVISIONAL] [FLAGS <flag>...]
#
# Each defines the interface library <name>, whose include directory has the generated files.
# spirv_bindgen_headers uses the layout of SPIRV-Headers, and also defines <name>::<name> and <name>_SOURCE_DIR.
# The inputs of spirv_bindgen_headers and spirv_bindgen_generate must exist when CMake configures.
# Relative paths start at the current source directory. SPIRV_BINDGEN is the program's path or name.

include_guard(GLOBAL)
cmake_policy(VERSION 3.20...4.5)
# _SPIRV_BINDGEN_DEFAULT is the result of the last search, as opposed to a value that the user chose.
if(SPIRV_BINDGEN STREQUAL "${_SPIRV_BINDGEN_DEFAULT}" AND NOT EXISTS "${SPIRV_BINDGEN}")
  unset(SPIRV_BINDGEN CACHE)
endif()
if(NOT SPIRV_BINDGEN)
  find_program(SPIRV_BINDGEN spirv-bindgen REQUIRED)
  set(_SPIRV_BINDGEN_DEFAULT "${SPIRV_BINDGEN}" CACHE INTERNAL "")
elseif(SPIRV_BINDGEN MATCHES "[/\\]")
  # This makes a relative path absolute. Before policy CMP0125, it would do that to a bare name too.
  find_program(SPIRV_BINDGEN spirv-bindgen REQUIRED)
endif()

# Sets `variable` to `value` in every directory until this configure step ends. A value that stayed in the cache would
# replace the user's own, and would still select the generated headers after the call that wrote them is removed.
function(_spirv_bindgen_override_cache_variable variable value)
  if(DEFINED CACHE{${variable}})
    set(_SPIRV_BINDGEN_ORIGINAL_${variable} "$CACHE{${variable}}" CACHE INTERNAL "")
    set_property(CACHE ${variable} PROPERTY VALUE "${value}")
  else()
    set(${variable} "${value}" CACHE INTERNAL "")
  endif()
  set(_SPIRV_BINDGEN_OVERRIDE_${variable} "${value}" CACHE INTERNAL "")
  set(_SPIRV_BINDGEN_OVERRIDES ${_SPIRV_BINDGEN_OVERRIDES} ${variable} CACHE INTERNAL "")
endfunction()

# Undoes every call of _spirv_bindgen_override_cache_variable, except for a variable that has been set again since.
function(_spirv_bindgen_restore_cache_variables)
  foreach(variable IN LISTS _SPIRV_BINDGEN_OVERRIDES)
    if("$CACHE{${variable}}" STREQUAL "${_SPIRV_BINDGEN_OVERRIDE_${variable}}")
      if(DEFINED _SPIRV_BINDGEN_ORIGINAL_${variable})
        set_property(CACHE ${variable} PROPERTY VALUE "${_SPIRV_BINDGEN_ORIGINAL_${variable}}")
      else()
        unset(${variable} CACHE)
      endif()
    endif()
    unset(_SPIRV_BINDGEN_ORIGINAL_${variable} CACHE)
    unset(_SPIRV_BINDGEN_OVERRIDE_${variable} CACHE)
  endforeach()
  unset(_SPIRV_BINDGEN_OVERRIDES CACHE)
endfunction()

# A configure step that fails saves the cache without running its deferred calls. The property guards against
# a second copy of this file, which include_guard does not.
get_property(_spirv_bindgen_is_included GLOBAL PROPERTY _SPIRV_BINDGEN_INCLUDED)
if(NOT _spirv_bindgen_is_included)
  set_property(GLOBAL PROPERTY _SPIRV_BINDGEN_INCLUDED TRUE)
  _spirv_bindgen_restore_cache_variables()
endif()

# Sets `result` to the absolute path of SPIRV_BINDGEN, which a build rule needs in order to depend on the program.
function(_spirv_bindgen_resolve_program result)
  # For spirv_bindgen_render, an earlier step of the build may create the program.
  if(IS_ABSOLUTE "${SPIRV_BINDGEN}" OR SPIRV_BINDGEN MATCHES "^\\$<")
    set(${result} "${SPIRV_BINDGEN}" PARENT_SCOPE)
    return()
  endif()
  find_program(_SPIRV_BINDGEN_PATH NAMES "${SPIRV_BINDGEN}" NO_CMAKE_FIND_ROOT_PATH)
  set(path "${_SPIRV_BINDGEN_PATH}")
  unset(_SPIRV_BINDGEN_PATH CACHE)
  if(NOT path)
    message(FATAL_ERROR "SPIRV_BINDGEN is `${SPIRV_BINDGEN}`, which is neither a program's path nor a name on PATH")
  endif()
  set(${result} "${path}" PARENT_SCOPE)
endfunction()

# Fails if `path` cannot be an element of a CMake list, in which case every later argument would be merged into it.
function(_spirv_bindgen_check_list_element path)
  set(elements "${path};last")
  list(LENGTH elements element_count)
  if(NOT element_count EQUAL 2)
    message(FATAL_ERROR "CMake cannot pass a path with a semicolon or an unmatched square bracket: ${path}")
  endif()
endfunction()

# Appends `flag` followed by each element of the list `variable` to `flags`.
macro(_spirv_bindgen_append_values flag variable)
  foreach(value IN LISTS ${variable})
    list(APPEND flags "${flag}${value}")
  endforeach()
endmacro()

# Like _spirv_bindgen_append_values, but makes each element an absolute path.
macro(_spirv_bindgen_append_paths flag variable)
  foreach(path IN LISTS ${variable})
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    _spirv_bindgen_check_list_element("${path}")
    list(APPEND flags "${flag}${path}")
  endforeach()
endmacro()

# Parses the calling function's arguments into `arg_*`, and sets `program`, `output_directory` and the common `flags`.
macro(_spirv_bindgen_parse_arguments options one_value_keywords multi_value_keywords)
  cmake_parse_arguments(
    PARSE_ARGV 1
    arg
    "NO_PROVISIONAL;${options}"
    "GRAMMAR;SPIRV_VERSION;${one_value_keywords}"
    "OVERLAYS;SETS;EXTENSIONS;FLAGS;${multi_value_keywords}"
  )
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(DEFINED arg_KEYWORDS_MISSING_VALUES)
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}: keywords without a value: ${arg_KEYWORDS_MISSING_VALUES}")
  elseif("GRAMMAR" IN_LIST ARGV AND "${arg_GRAMMAR}" STREQUAL "")
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}: GRAMMAR is empty; omit the keyword to use the bundled grammar")
  elseif(arg_FLAGS MATCHES "(^|;)(--(overlay|set|grammar|data))([=;]|$)")
    # A relative path in FLAGS would start at one directory while CMake configures, and at another in the build.
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}: FLAGS has ${CMAKE_MATCH_2}; use OVERLAYS, SETS, GRAMMAR or DATA")
  endif()
  _spirv_bindgen_resolve_program(program)
  set(output_directory "${CMAKE_CURRENT_BINARY_DIR}/${name}.generated")
  _spirv_bindgen_check_list_element("${output_directory}")
  set(flags "${arg_FLAGS}")
  _spirv_bindgen_append_paths(--overlay= arg_OVERLAYS)
  _spirv_bindgen_append_paths(--set= arg_SETS)
  _spirv_bindgen_append_values(--spirv-version= arg_SPIRV_VERSION)
  _spirv_bindgen_append_values(--extension= arg_EXTENSIONS)
  if(arg_NO_PROVISIONAL)
    list(APPEND flags --no-provisional)
  endif()
endmacro()

# Like _spirv_bindgen_parse_arguments, for the functions that run the `generate` subcommand.
macro(_spirv_bindgen_parse_generate_arguments)
  _spirv_bindgen_parse_arguments("CORRECTED" "AS_OF;NAMESPACE" "TARGETS")
  _spirv_bindgen_append_paths("" arg_GRAMMAR)
  _spirv_bindgen_append_values(--target= arg_TARGETS)
  _spirv_bindgen_append_values(--as-of= arg_AS_OF)
  _spirv_bindgen_append_values(--namespace= arg_NAMESPACE)
  if(arg_CORRECTED)
    list(APPEND flags --corrected)
  endif()
endmacro()

# Runs the command in ARGN, which prints one path per line, and sets `result` to the list of those paths.
function(_spirv_bindgen_query_paths result)
  execute_process(
    COMMAND ${ARGN}
    OUTPUT_VARIABLE lines
    OUTPUT_STRIP_TRAILING_WHITESPACE
    ENCODING UTF-8
    RESULT_VARIABLE status
  )
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "${ARGV1} failed (${status})")
  endif()
  if(CMAKE_HOST_WIN32)
    string(REPLACE "\\" "/" lines "${lines}")
  endif()
  string(REPLACE "\n" ";" paths "${lines}")
  set(${result} "${paths}" PARENT_SCOPE)
endfunction()

# Deletes the files that `manifest` lists and `paths` does not, then stores `paths` in `manifest`.
# An obsolete header would otherwise let an incremental build pass where a clean build fails.
function(_spirv_bindgen_remove_obsolete_files manifest paths)
  if(EXISTS "${manifest}")
    file(READ "${manifest}" previous_paths)
    foreach(path IN LISTS previous_paths)
      cmake_path(IS_PREFIX CMAKE_CURRENT_BINARY_DIR "${path}" is_in_build_tree)
      if(is_in_build_tree AND NOT path IN_LIST paths)
        file(REMOVE "${path}")
      endif()
    endforeach()
  endif()
  file(WRITE "${manifest}" "${paths}")
endfunction()

# Sets `outputs`, `input_files` and `grammar_directory` (empty if there is none) for the `generate` command in ARGN.
# Any input can change the list of outputs, so CMake configures again when one is modified.
function(_spirv_bindgen_scan_dependencies name program)
  _spirv_bindgen_query_paths(outputs "${program}" ${ARGN} --list)
  _spirv_bindgen_query_paths(inputs "${program}" ${ARGN} --list-inputs)
  set(input_files "${program}")
  set(grammar_directory "")
  foreach(input IN LISTS inputs)
    get_filename_component(input "${input}" ABSOLUTE)
    if(IS_DIRECTORY "${input}")
      set(grammar_directory "${input}")
    else()
      list(APPEND input_files "${input}")
    endif()
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${input_files})
  # Adding or deleting a set modifies the directory. Every build modifies a binary directory, so those are excluded.
  set(binary_directories "${CMAKE_BINARY_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
  if(grammar_directory AND NOT grammar_directory IN_LIST binary_directories)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${grammar_directory}")
  endif()
  _spirv_bindgen_remove_obsolete_files("${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.outputs" "${outputs}")
  set(outputs "${outputs}" PARENT_SCOPE)
  set(input_files "${input_files}" PARENT_SCOPE)
  set(grammar_directory "${grammar_directory}" PARENT_SCOPE)
endfunction()

# Defines the library `name`, and the rule for `outputs` from the add_custom_command arguments in ARGN.
function(_spirv_bindgen_add_library name include_directory outputs)
  # An unchanged output keeps its modification time. Ninja records that the rule ran; other tools would always rerun it.
  set(touch_command "")
  if(NOT CMAKE_GENERATOR MATCHES "Ninja")
    set(
      touch_command
      COMMAND
      "${CMAKE_COMMAND}"
      -E
      touch
      ${outputs}
    )
  endif()
  add_custom_command(OUTPUT ${outputs} ${ARGN} ${touch_command} COMMENT "Running spirv-bindgen for ${name}" VERBATIM)
  add_library(${name} INTERFACE ${outputs})
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${include_directory}>")
endfunction()

# Sets `result` to the files in `directory` that match one of the patterns in ARGN, relative to `directory`.
function(_spirv_bindgen_find_files result directory)
  string(REGEX REPLACE "([[*?])" "[\\1]" escaped_directory "${directory}")
  set(files "")
  foreach(pattern IN LISTS ARGN)
    file(GLOB matches LIST_DIRECTORIES false RELATIVE "${directory}" "${escaped_directory}/${pattern}")
    list(APPEND files ${matches})
  endforeach()
  set(${result} "${files}" PARENT_SCOPE)
endfunction()

# Sets `sources` and `destinations` to the files that are copied into `unified_directory` and its parent: everything
# that a SPIRV-Headers consumer reads and that is not in `outputs`.
function(_spirv_bindgen_list_copies grammar_directory set_files unified_directory outputs)
  set(files "")
  if(grammar_directory)
    _spirv_bindgen_find_files(files "${grammar_directory}" "*.h" "*.grammar.json")
  endif()
  if(grammar_directory MATCHES "/unified1$")
    _spirv_bindgen_find_files(parent_files "${grammar_directory}/.." "spir-v.xml" "1.?/*")
    list(TRANSFORM parent_files PREPEND "../")
    list(APPEND files ${parent_files})
  endif()

  set(sources "")
  set(destinations "")
  foreach(path IN LISTS set_files)
    cmake_path(ABSOLUTE_PATH path NORMALIZE)
    cmake_path(GET path FILENAME file_name)
    list(APPEND sources "${path}")
    list(APPEND destinations "${unified_directory}/${file_name}")
  endforeach()
  foreach(file IN LISTS files)
    cmake_path(SET destination NORMALIZE "${unified_directory}/${file}")
    if(NOT destination IN_LIST outputs AND NOT destination IN_LIST destinations)
      list(APPEND sources "${grammar_directory}/${file}")
      list(APPEND destinations "${destination}")
    endif()
  endforeach()
  set(sources "${sources}" PARENT_SCOPE)
  set(destinations "${destinations}" PARENT_SCOPE)
endfunction()

# Writes its files while CMake configures, because projects such as SPIRV-Tools read <name>_SOURCE_DIR without
# depending on any target.
function(spirv_bindgen_headers name)
  _spirv_bindgen_parse_generate_arguments()
  cmake_path(IS_PREFIX output_directory "${arg_GRAMMAR}" NORMALIZE is_own_output)
  if(is_own_output)
    message(FATAL_ERROR "spirv_bindgen_headers: GRAMMAR `${arg_GRAMMAR}` is this call's output; pass the checkout")
  endif()
  set(unified_directory "${output_directory}/include/spirv/unified1")
  set(command generate --target=upstream ${flags} "--output=${unified_directory}")
  # Tables that a project derives from the core grammar must agree with the headers.
  if(arg_OVERLAYS OR arg_SPIRV_VERSION OR arg_EXTENSIONS OR arg_NO_PROVISIONAL OR arg_FLAGS OR NOT arg_GRAMMAR)
    list(APPEND command --target=grammar)
  endif()
  _spirv_bindgen_scan_dependencies(${name} "${program}" ${command})
  if(arg_GRAMMAR AND NOT grammar_directory)
    message(FATAL_ERROR "spirv_bindgen_headers: GRAMMAR `${arg_GRAMMAR}` is a file; pass its directory or checkout")
  endif()

  _spirv_bindgen_list_copies("${grammar_directory}" "${arg_SETS}" "${unified_directory}" "${outputs}")
  _spirv_bindgen_remove_obsolete_files("${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.copies" "${destinations}")
  execute_process(COMMAND "${program}" ${command} ERROR_VARIABLE messages ENCODING UTF-8 RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(FATAL_ERROR "spirv-bindgen failed for ${name} (${status}):\n${messages}")
  endif()
  foreach(source destination IN ZIP_LISTS sources destinations)
    configure_file("${source}" "${destination}" COPYONLY NO_SOURCE_PERMISSIONS)
  endforeach()
  # A deleted output is written again by the next build.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${outputs})

  add_library(${name} INTERFACE)
  add_library(${name}::${name} ALIAS ${name})
  target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${output_directory}/include>")
  set(${name}_SOURCE_DIR "${output_directory}" PARENT_SCOPE)
  _spirv_bindgen_override_cache_variable(${name}_SOURCE_DIR "${output_directory}")
  set(is_populated FALSE)
  if(COMMAND FetchContent_GetProperties)
    FetchContent_GetProperties(${name} POPULATED is_populated)
  endif()
  # A later FetchContent_MakeAvailable(<name>) then downloads nothing, and defines no second target with this name.
  if(NOT is_populated)
    string(TOUPPER "${name}" uppercase_name)
    _spirv_bindgen_override_cache_variable(FETCHCONTENT_SOURCE_DIR_${uppercase_name} "${output_directory}")
  endif()
  cmake_language(DEFER DIRECTORY "${CMAKE_SOURCE_DIR}" CALL _spirv_bindgen_restore_cache_variables)
  # From CMake 3.24 on, a later find_package(<name>) accepts this target instead of searching for an installed copy.
  if(CMAKE_FIND_PACKAGE_REDIRECTS_DIR)
    file(CONFIGURE OUTPUT "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${name}Config.cmake" CONTENT "")
    file(
      CONFIGURE
      OUTPUT "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${name}ConfigVersion.cmake"
      CONTENT "set(PACKAGE_VERSION_COMPATIBLE TRUE)\n"
    )
  endif()
endfunction()

function(spirv_bindgen_generate name)
  _spirv_bindgen_parse_generate_arguments()
  set(command generate ${flags} "--output=${output_directory}")
  _spirv_bindgen_scan_dependencies(${name} "${program}" ${command})
  set(
    rule
    COMMAND
    "${program}"
    ${command}
    DEPENDS
    ${input_files}
  )
  _spirv_bindgen_add_library(${name} "${output_directory}" "${outputs}" ${rule})
endfunction()

function(spirv_bindgen_render name)
  _spirv_bindgen_parse_arguments("" "TEMPLATE;DATA;OUTPUT" "")
  if(NOT arg_TEMPLATE OR NOT arg_OUTPUT)
    message(FATAL_ERROR "spirv_bindgen_render needs TEMPLATE and OUTPUT")
  elseif(CMAKE_VERSION VERSION_LESS 3.21 AND NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "spirv_bindgen_render needs CMake 3.21 for DEPFILE with the generator ${CMAKE_GENERATOR}")
  endif()
  _spirv_bindgen_append_paths("" arg_TEMPLATE)
  _spirv_bindgen_append_paths(--grammar= arg_GRAMMAR)
  _spirv_bindgen_append_paths(--data= arg_DATA)

  set(output "${output_directory}/${arg_OUTPUT}")
  set(depfile "${output_directory}.d")
  set(rule DEPENDS "${program}" DEPFILE "${depfile}")
  list(
    APPEND rule
    COMMAND
    "${program}"
    render
    ${flags}
    "--output=${output}"
    "--depfile=${depfile}"
  )
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    # These generators add each depfile to a cache that never drops an entry, so a deleted input would cause the rule
    # to run in every build. Without the cache, they read only the current depfile.
    set(dependency_cache "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${name}.dir/compiler_depend.internal")
    list(
      APPEND rule
      COMMAND
      "${CMAKE_COMMAND}"
      -E
      rm
      -f
      "${dependency_cache}"
    )
  endif()
  _spirv_bindgen_add_library(${name} "${output_directory}" "${output}" ${rule})
endfunction()
