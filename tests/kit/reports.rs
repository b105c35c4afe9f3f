//! A fault says in plain words what went wrong, and where.

use backtrail::{Reason, Wake};

use crate::specimen::{Specimen, at_most, fault};

#[test]
fn a_report_names_the_fault_the_case_and_the_decisions() {
    let faults = [
        fault(|case| Specimen { holds: |x| x[0] <= x[1] + 1, ..at_most(case) }),
        fault(|case| Specimen { explain: |_, _| Reason::default(), ..at_most(case) }),
        fault(|case| Specimen {
            setup: |x, setup| {
                setup.wake(x, Wake::Fixed);
            },
            ..at_most(case)
        }),
        fault(|case| Specimen {
            propagate: |x, domains| {
                assert!(!domains.is_fixed(x[0]), "{} is fixed", "the first variable");
                Ok(())
            },
            setup: |_, _| {},
            ..at_most(case)
        }),
    ];
    assert!(faults.iter().all(|fault| format!("{fault:?}") == fault.to_string()));
    let reports = faults.map(|fault| fault.to_string()).join("\n\n");
    insta::assert_snapshot!("faults", reports);
}
