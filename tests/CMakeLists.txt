pkg_check_modules(CRITERION IMPORTED_TARGET criterion)
if(NOT CRITERION_FOUND)
  message(STATUS "Criterion is not installed, so the tests are not built")
  return()
endif()

set(ICRC3_PUBLIC_DATA "${PROJECT_SOURCE_DIR}/../shared/public" CACHE PATH
    "Published vectors and mainnet captures; their tests are skipped if it is missing")

glob_sources(support_sources support)
add_library(test_support STATIC ${support_sources})
target_link_libraries(test_support PUBLIC front_end PkgConfig::CRITERION)
target_compile_definitions(test_support PUBLIC
  PROGRAM_FOLDER="$<TARGET_FILE_DIR:icrc3-audit>"
  CORPORA="${PROJECT_SOURCE_DIR}/corpora"
  SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
  PUBLIC_DATA="${ICRC3_PUBLIC_DATA}")
# Criterion's macros are not written for these two.
target_compile_options(test_support PUBLIC -Wno-pedantic -Wno-format-nonliteral)

glob_sources(test_sources . decoders/* audit audit/* reports reports/* api cli cli/* simulation)
add_executable(icrc3-tests ${test_sources} ../cli/probe/scenario.c)
target_link_libraries(icrc3-tests PRIVATE test_support)
target_link_options(icrc3-tests PRIVATE # for tamper_test.c
  LINKER:--wrap=signature_verify,--wrap=public_key_from_der)
add_dependencies(icrc3-tests icrc3-audit icrc3-export icrc3-probe)
add_test(NAME icrc3-tests COMMAND icrc3-tests)

pkg_check_modules(BLST QUIET IMPORTED_TARGET blst)
if(BLST_FOUND AND NOT CMAKE_CROSSCOMPILING)
  target_link_libraries(icrc3-tests PRIVATE PkgConfig::BLST)
  set_source_files_properties(audit/bls/second_opinion_test.c PROPERTIES COMPILE_DEFINITIONS HAS_BLST)
endif()

# This one sees only the public header and the shared library, as a user's program does.
add_executable(icrc3-library-tests api/library/library_test.c)
target_link_libraries(icrc3-library-tests PRIVATE icrc3_audit PkgConfig::CRITERION)
target_compile_definitions(icrc3-library-tests PRIVATE CORPORA="${PROJECT_SOURCE_DIR}/corpora")
target_compile_options(icrc3-library-tests PRIVATE -Wno-pedantic)
add_test(NAME icrc3-library-tests COMMAND icrc3-library-tests)

# Set by arm64/run. Otherwise this is only compiled.
set(ICRC3_EMULATOR "" CACHE FILEPATH "What runs the test programs, if this machine cannot")
add_library(emulate OBJECT arm64/emulate.c)
target_compile_definitions(emulate PRIVATE EMULATOR="${ICRC3_EMULATOR}")
if(ICRC3_EMULATOR)
  target_link_libraries(icrc3-tests PRIVATE emulate)
  target_link_libraries(icrc3-library-tests PRIVATE emulate)
endif()

# The benchmark's generator signs its ledger with the tests' network.
add_executable(generate bench/generate.c)
target_link_libraries(generate PRIVATE test_support)
add_executable(export-bench bench/export.c)
target_link_libraries(export-bench PRIVATE test_support)
add_executable(yardstick bench/yardstick.c)
target_link_libraries(yardstick PRIVATE PkgConfig::LIBRARIES)

# Built here too, for the warnings and the linter.
add_executable(resends ../examples/resends.c)
target_link_libraries(resends PRIVATE icrc3_audit)

# Linked before `core`, these take the place of its arena and its signature check.
add_library(stand_ins OBJECT ../decoders/base/arena.c support/stand_ins/any_signature.c)
target_compile_definitions(stand_ins PRIVATE ARENA_CHUNK_BYTES=0)

# Without libFuzzer it has no main, and is only compiled.
glob_sources(fuzz_sources fuzz)
list(APPEND fuzz_sources support/zipped.c ../cli/probe/scenario.c)
if(ICRC3_SANITIZE MATCHES fuzzer-no-link)
  add_executable(fuzz ${fuzz_sources})
  target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
  # Tracing each comparison in hashes and field arithmetic would take most of the time.
  target_compile_options(core PRIVATE
    -fsanitize-coverage-ignorelist=${CMAKE_CURRENT_SOURCE_DIR}/fuzz/untraced.txt)
else()
  add_library(fuzz OBJECT ${fuzz_sources})
endif()
target_link_libraries(fuzz PRIVATE stand_ins front_end)

# It takes any signature for mainnet's, so that tests can make up the known ledgers.
add_executable(icrc3-gullible ../cli/main.c)
target_link_libraries(icrc3-gullible PRIVATE stand_ins front_end)
set_target_properties(icrc3-gullible PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(icrc3-tests icrc3-gullible)

add_executable(icrc3-faults faults/faults.c faults/inject.c ../cli/main.c)
target_link_libraries(icrc3-faults PRIVATE stand_ins front_end ${CMAKE_DL_LIBS})
target_link_options(icrc3-faults PRIVATE LINKER:--wrap=main,-z,now)
set_target_properties(icrc3-faults PROPERTIES ENABLE_EXPORTS ON
  RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(icrc3-tests icrc3-faults)
# A sanitizer allocates before it is ready to check anything.
set_source_files_properties(faults/inject.c PROPERTIES COMPILE_OPTIONS -fno-sanitize=all)
