//! What is wrong with a strict case itself.

use anyhow::Result;

use crate::files::escaped;
use crate::problem::cases::{Case, CaseInput};
use crate::problem::{Problem, ValidatedInput};
use crate::run::Limits;
use crate::verdict::{Grade, Verdict};

/// The validator comes first, as the reference may misread an invalid input or never finish it.
pub fn about(problem: &Problem, case: &Case, validated: &ValidatedInput) -> Result<Option<String>> {
	let name = escaped(&case.name);
	if let Some(objection) = &validated.objection {
		let advice = "Mend it, or move it to lenient/ if it breaks the statement on purpose.";
		return Ok(Some(format!("{name} is {objection}. {advice}")));
	}
	// Any other answer is the reference's own.
	let CaseInput::Stored { .. } = case.input else {
		return Ok(None);
	};
	let reference = problem.example("reference")?;
	let run = problem.runner.run(&reference, Some(&validated.input), Limits::NONE)?;
	let verdict = Verdict::of_answer(&run, &problem.expected_result(case)?)?;
	let Verdict { grade: Grade::WrongAnswer, cause } = verdict else {
		return Ok(None);
	};
	Ok(Some(format!("the reference disagrees with the stored answer of {name}: {cause}")))
}
