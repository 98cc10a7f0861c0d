# What abba loads into the programs of other frameworks. Each file becomes the bytes of an array in the measure layer,
# so that the command needs nothing beside it.
function(abba_embed name file)
    set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
    add_custom_command(OUTPUT ${name}.inc DEPENDS ${file} ${script}
                       COMMAND ${CMAKE_COMMAND} -DINPUT=${file} -DOUTPUT=${name}.inc -P ${script} VERBATIM)
    add_custom_target(${name}_array DEPENDS ${name}.inc)
    add_dependencies(abba_measure ${name}_array)
endfunction()

abba_embed(abba_pytest ${CMAKE_CURRENT_SOURCE_DIR}/abba_pytest.py)
abba_embed(abba_vitest ${CMAKE_CURRENT_SOURCE_DIR}/abba_vitest.cjs)

function(abba_preloaded_library name)
    add_library(${name} MODULE ${ARGN})
    target_compile_definitions(${name} PRIVATE _GNU_SOURCE)
    # It is loaded into programs that were built without the project's sanitizers.
    target_compile_options(${name} PRIVATE -fno-sanitize=all)
    target_link_options(${name} PRIVATE -fno-sanitize=all -s)
    target_link_libraries(${name} PRIVATE ${CMAKE_DL_LIBS})
    abba_embed(${name} $<TARGET_FILE:${name}>)
    add_dependencies(${name}_array ${name})
endfunction()

abba_preloaded_library(abba_catch2_clock abba_catch2_clock.c)
abba_preloaded_library(abba_criterion_clock abba_criterion_clock.c)
abba_preloaded_library(abba_lockstep lockstep/clock.c lockstep/conduct.c lockstep/footprint.c
                       lockstep/proc_file.c lockstep/turns.c)
target_link_libraries(abba_lockstep PRIVATE rt)

target_include_directories(abba_measure PRIVATE ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
