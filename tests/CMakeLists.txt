find_package(PkgConfig REQUIRED)
pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_program(ABBA_PYTHON python3 REQUIRED)

add_library(test_support STATIC unit/support.c unit/obvious.c)
target_link_libraries(test_support PUBLIC abba::stats-static PkgConfig::CMOCKA m)
# cmocka hands every test a state, which these tests do not use.
target_compile_options(test_support PUBLIC -Wno-unused-parameter)
target_compile_definitions(test_support PUBLIC _GNU_SOURCE TEST_DATA="${CMAKE_CURRENT_SOURCE_DIR}/data")

function(abba_unit_test name)
    add_executable(test_${name} unit/test_${name}.c)
    target_link_libraries(test_${name} PRIVATE test_support ${ARGN})
    add_test(NAME ${name} COMMAND test_${name})
endfunction()

foreach(name summary bootstrap verdict unpaired coverage)
    abba_unit_test(${name})
endforeach()
abba_unit_test(no_memory -Wl,--wrap=malloc)
abba_unit_test(threads -pthread)

add_executable(stats_driver targets/stats_driver.c)
target_link_libraries(stats_driver PRIVATE abba::stats)
add_test(NAME vectors COMMAND ${ABBA_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/targets/check_vectors.py
                              $<TARGET_FILE:stats_driver>)

if(NOT ABBA_COMMAND)
    return()
endif()

# Every other unit test may use any layer.
file(GLOB sources CONFIGURE_DEPENDS unit/test_*.c)
foreach(source ${sources})
    string(REGEX REPLACE ".*/test_(.*)\\.c" "\\1" name ${source})
    if(NOT TARGET test_${name})
        abba_unit_test(${name} abba_cli abba::bench-static)
    endif()
endforeach()

add_executable(sample_program cli/sample_program.c)
target_link_libraries(sample_program PRIVATE abba::bench)

# The library that abba preloads into it knows nothing of sanitizers.
add_executable(lockstep_suite cli/lockstep_suite.c)
target_compile_definitions(lockstep_suite PRIVATE _GNU_SOURCE)
target_compile_options(lockstep_suite PRIVATE -fno-sanitize=all)
target_link_options(lockstep_suite PRIVATE -fno-sanitize=all -pthread)

file(GLOB scripts CONFIGURE_DEPENDS cli/test_*.py)
foreach(script ${scripts})
    cmake_path(GET script STEM name)
    string(REPLACE test_ cli_ test ${name})
    add_test(NAME ${test} COMMAND ${ABBA_PYTHON} -B -m unittest ${name} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
    set_tests_properties(${test} PROPERTIES ENVIRONMENT ABBA_BUILD=${PROJECT_BINARY_DIR} TIMEOUT 600)
endforeach()

if(ABBA_FUZZ)
    add_subdirectory(fuzz)
endif()

# Built elsewhere in earnest, and here so that the compiler's warnings and the linter reach them.
add_library(checked_only OBJECT install/user.c install/barrier.c fuzz/fuzz_reader.c)
target_link_libraries(checked_only PRIVATE abba_cli)
