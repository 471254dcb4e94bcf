cmake_minimum_required(VERSION 3.20)

file(STRINGS audit/include/icrc3_audit.h version_line REGEX "define ICRC3_AUDIT_VERSION")
string(REGEX MATCH "[0-9]+\\.[0-9]+\\.[0-9]+" version "${version_line}")
project(icrc3-audit VERSION ${version} LANGUAGES C
  DESCRIPTION "Offline audit of Internet Computer token ledgers")
include(GNUInstallDirs)

option(ICRC3_TESTS "Build the tests, if Criterion is installed" ON)
option(ICRC3_WERROR "Treat warnings as errors" OFF)
set(ICRC3_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

include_directories(${PROJECT_SOURCE_DIR})
add_compile_definitions(_XOPEN_SOURCE=700 _DEFAULT_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)
add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wformat=2 -Wvla -Wstrict-prototypes
  -Wmissing-prototypes -Wimplicit-fallthrough -fstack-protector-strong
  $<$<BOOL:${ICRC3_WERROR}>:-Werror>)
if(ICRC3_SANITIZE)
  # Without no-recover, undefined behaviour is printed and the test still passes.
  # A report needs only line numbers, and those compile faster.
  add_compile_options(-fsanitize=${ICRC3_SANITIZE} -fno-sanitize-recover=all -g1)
  add_link_options(-fsanitize=${ICRC3_SANITIZE})
  # It has only fixed indexes and unsigned numbers, and instrumented it takes most of a test's time.
  set_source_files_properties(audit/bls/fp_limbs.c PROPERTIES
    COMPILE_OPTIONS "-O2;-fno-sanitize=address,undefined,thread")
endif()

find_package(Threads REQUIRED)
find_package(Iconv REQUIRED) # part of the C library on Linux, but not on macOS
find_package(PkgConfig REQUIRED)
pkg_check_modules(LIBRARIES REQUIRED IMPORTED_TARGET
  expat glib-2.0>=2.68 libcbor libcrypto libpcre2-8 libtommath libutf8proc libzstd
  minizip sqlite3 xlsxwriter zlib)
set(libraries PkgConfig::LIBRARIES Iconv::Iconv Threads::Threads)

# libcsv has no pkg-config file, and yajl's names the wrong folder for its headers.
foreach(header csv.h yajl/yajl_parse.h)
  string(REGEX MATCH "^[a-z]+" name ${header})
  find_path(${name}_INCLUDE_DIR ${header} REQUIRED)
  find_library(${name}_LIBRARY ${name} REQUIRED)
  include_directories(SYSTEM ${${name}_INCLUDE_DIR})
  list(APPEND libraries ${${name}_LIBRARY})
endforeach()

function(glob_sources variable)
  list(TRANSFORM ARGN APPEND /*.c OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# The HTML report carries its style and script, so they become arrays: report.css as report_css.
function(embed_text list file)
  get_filename_component(name ${file} NAME)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  file(READ ${file} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes ${digits})
  file(CONFIGURE OUTPUT ${symbol}.c CONTENT "const unsigned char ${symbol}[] = {${bytes}0};\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  set(${list} ${${list}} ${PROJECT_BINARY_DIR}/${symbol}.c PARENT_SCOPE)
endfunction()

# The programs and tests link all of this. The shared library exports the public header alone.
glob_sources(core_sources decoders/* audit/* reports reports/* api)
embed_text(core_sources reports/html/report.css)
embed_text(core_sources reports/html/report.js)
add_library(core STATIC ${core_sources})
target_link_libraries(core PUBLIC ${libraries})

add_library(icrc3_audit SHARED $<TARGET_OBJECTS:core>)
target_link_libraries(icrc3_audit PRIVATE ${libraries})
target_include_directories(icrc3_audit INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/audit/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
set_target_properties(icrc3_audit PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)

glob_sources(front_end_sources cli)
list(FILTER front_end_sources EXCLUDE REGEX "/cli/main\\.c$")
add_library(front_end STATIC ${front_end_sources})
target_link_libraries(front_end PUBLIC core)

add_executable(icrc3-audit cli/main.c)
target_link_libraries(icrc3-audit PRIVATE front_end)

# The auditor links no network code.
pkg_check_modules(CURL REQUIRED IMPORTED_TARGET libcurl>=7.85)
glob_sources(network_sources cli/network)
add_library(network STATIC ${network_sources})
target_link_libraries(network PUBLIC front_end PRIVATE PkgConfig::CURL)

glob_sources(export_sources cli/export)
add_executable(icrc3-export ${export_sources})
target_link_libraries(icrc3-export PRIVATE network)

# The probe carries its built-in scenarios.
glob_sources(probe_sources cli/probe)
file(GLOB scenarios CONFIGURE_DEPENDS corpora/scenarios/*.json)
foreach(file ${scenarios})
  get_filename_component(name ${file} NAME)
  string(MAKE_C_IDENTIFIER ${name} symbol)
  embed_text(probe_sources ${file})
  string(APPEND scenario_texts "extern const unsigned char ${symbol}[];\n")
  string(APPEND scenario_rows "{\"${name}\", ${symbol}}, ")
endforeach()
file(CONFIGURE OUTPUT built_in_scenarios.c CONTENT "#include \"cli/probe/canaries.h\"
${scenario_texts}const BuiltInScenario built_in_scenarios[] = {${scenario_rows}{0}};\n")
add_executable(icrc3-probe ${probe_sources} ${PROJECT_BINARY_DIR}/built_in_scenarios.c)
target_link_libraries(icrc3-probe PRIVATE network)

include(packaging/install.cmake)

if(ICRC3_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
