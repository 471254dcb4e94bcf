# The generator signs its ledger with the tests' network.
if(TARGET test_support)
  add_executable(generate generate.c)
  target_link_libraries(generate PRIVATE test_support)
  add_executable(yardstick yardstick.c)
  target_link_libraries(yardstick PRIVATE PkgConfig::LIBRARIES)
endif()
