# Criterion passes a test that leaks unless it is run just so. These prove that our way of running
# it fails: each fault must fail a run set up like any other, and for the right reason.
if(NOT MUSTER_SANITIZE MATCHES "address")
    return()
endif()

add_executable(faulty-tests faults_test.c)
target_link_libraries(faulty-tests PRIVATE PkgConfig::criterion)

function(expect_caught fault report)
    add_test(NAME ${fault}-fails-the-run COMMAND faulty-tests --filter faults/${fault})
    muster_guard_test(${fault}-fails-the-run)
    set_tests_properties(${fault}-fails-the-run PROPERTIES WILL_FAIL TRUE)

    add_test(NAME ${fault}-is-reported COMMAND faulty-tests --filter faults/${fault})
    set_tests_properties(${fault}-is-reported PROPERTIES PASS_REGULAR_EXPRESSION "${report}")
endfunction()

add_test(NAME no-fault-passes COMMAND faulty-tests --filter faults/none)
muster_guard_test(no-fault-passes)

expect_caught(leak "LeakSanitizer: detected memory leaks")
if(MUSTER_SANITIZE MATCHES "undefined")
    expect_caught(overflow "runtime error: signed integer overflow")
endif()
