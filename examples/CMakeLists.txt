# A project of its own, which uses the installed library.
cmake_minimum_required(VERSION 3.20)
project(resends LANGUAGES C)

find_package(icrc3_audit REQUIRED)
add_executable(resends resends.c)
target_link_libraries(resends PRIVATE icrc3::icrc3_audit)
