//! Marks one file or a class, and prints and saves the results.

use std::path::{self, PathBuf};

use indicatif::ProgressBar;
use ladders::Control;
use ladders::shared::{quoted_path, whole_file};
use ladders_grade::class::{self, Class, Doubt, Found};
use ladders_grade::gradebook::{Gradebook, Plan};
use ladders_grade::{Course, Graded, Options, report};

use super::{Grade, feedback, inputs};
use crate::failure::Failure;
use crate::output::{print_data, print_text, remark, save};
use crate::overwrite;
use crate::text::grade::{write_feedback, write_summary};

const AS_SIMULATION: &str = "This looks like the simulation exercise. To check it as that, \
    save these two lines as course.toml, and add --config course.toml:\n  \
    [exercise]\n  kind = \"simulation\"";

pub(super) fn mark(args: &Grade, course: &Course, control: &Control) -> Result<(), Failure> {
    // All that can be refused is refused before the work.
    let found = find_class(args, course)?;
    let submissions = &found.submissions;
    let gradebook = args.gradebook.as_deref().map(Gradebook::read).transpose()?;
    let students: Vec<_> = submissions.iter().map(|one| &one.student).collect();
    let plan =
        gradebook.as_ref().map(|it| it.plan(args.column.as_deref(), &students)).transpose()?;
    check_outputs(args, course, &found)?;

    let bar = match submissions.len() {
        1 => ProgressBar::hidden(),
        all => ProgressBar::new(all as u64),
    };
    let options = Options { python: args.python.clone(), trust: args.trust };
    let class = ladders_grade::grade(course, submissions, &options, control, || bar.inc(1));
    bar.finish_and_clear();
    let has_rows = class.as_ref().is_ok_and(|class| class.iter().any(Graded::was_reached));
    if control.is_cancelled() && !has_rows {
        return Err(Failure::Interrupted);
    }
    let mut class = class?;
    if let Some(plan) = &plan {
        plan.complete(&mut class);
    }

    // Each of these is worth having, even if another fails.
    let printed = print_results(args, course, &found, &class);
    let table = args
        .output
        .as_ref()
        .map_or(Ok(()), |path| save(path, report::csv_file(course, &class).as_bytes()));
    let feedback = args.feedback.as_ref().map_or(Ok(()), |folder| feedback::save(folder, &class));
    let upload = plan.map_or(Ok(()), |plan| save_upload(args, course, &plan, &class));
    table.and(feedback).and(printed).and(upload)?;
    match &class[..] {
        [only] if only.marks().is_none() => Err(Failure::NotMarked(only.note().into())),
        _ if class.iter().all(|one| one.passed() || one.is_missing()) => Ok(()),
        _ => Err(Failure::No),
    }
}

fn find_class(args: &Grade, course: &Course) -> Result<Class, Failure> {
    let students_at = args.students_at.map(usize::from);
    match class::find(course, &args.submissions, students_at, args.feedback.as_deref())? {
        Found::Class(class) if args.json && class.submissions.len() > 1 => {
            let count = class.submissions.len();
            let cause = format!("--json is for one submission, but there are {count}");
            Err(Failure::usage(cause, "name one, or use --csv for a class"))
        }
        Found::Class(class) => Ok(class),
        Found::Doubt(Doubt { cause, readings }) => {
            let line = |it: class::Reading| {
                format!("\n    --students-at {}  gives {}", it.students_at, it.students)
            };
            let cure = format!(
                "nothing was marked; say where the students are:{}",
                readings.map(line).concat()
            );
            Err(Failure::usage(cause, cure))
        }
    }
}

fn check_outputs(args: &Grade, course: &Course, class: &Class) -> Result<(), Failure> {
    let mut inputs = inputs(args, course);
    for path in class.submissions.iter().map(|one| &one.student.path) {
        inputs.extend([path.clone(), path.join(&course.file)]);
    }
    if let Some(folder) = &args.feedback {
        feedback::prepare(folder, &inputs)?;
    }
    if let Some(path) = &args.output {
        whole_file::check(path, &[".csv"])?;
        overwrite::refuse(path, &inputs)?;
    }
    if let Some(path) = &args.upload {
        whole_file::check(path, &[".csv", ".tsv", ".txt", ".xls"])?;
        overwrite::refuse(path, &inputs)?;
        let whole = |path: &PathBuf| path::absolute(path).ok();
        if args.output.as_ref().and_then(whole) == whole(path) {
            let cause = format!("{} is named for both the table and the upload", quoted_path(path));
            return Err(Failure::usage(cause, "give each a name of its own"));
        }
    }
    Ok(())
}

fn print_results(
    args: &Grade,
    course: &Course,
    found: &Class,
    class: &[Graded],
) -> Result<(), Failure> {
    let mut reading = found.left_out();
    if class.len() > 1 || !reading.is_empty() {
        reading.insert(0, found.layout());
    }
    if args.json {
        print_data(|out| writeln!(out, "{}", class[0].json()))?;
    } else if args.csv {
        print_data(|out| writeln!(out, "{}", report::csv_rows(course, class).join("\n")))?;
    } else if let [only] = class {
        if only.student.path != args.submissions[0] {
            let place = quoted_path(&only.student.path);
            reading.insert(0, format!("The only submission is {place}. {}", only.student.remark));
        }
        if let Some(marks) = only.marks() {
            print_text(|out| write_feedback(out, &marks.feedback))?;
        }
        if args.config.is_none() && found.submissions[0].is_a_simulation() {
            remark(AS_SIMULATION);
        }
    } else {
        print_text(|out| writeln!(out, "{}\n", reading.join("\n")))?;
        print_text(|out| write_summary(out, class))?;
        if args.feedback.is_none() {
            remark("--feedback DIR saves each student's feedback.");
        }
        return Ok(());
    }
    reading.iter().for_each(|line| remark(line.trim_end()));
    Ok(())
}

fn save_upload(
    args: &Grade,
    course: &Course,
    plan: &Plan,
    class: &[Graded],
) -> Result<(), Failure> {
    let upload = plan.fill(course, class)?;
    args.upload.iter().try_for_each(|path| save(path, &upload.bytes))?;
    let lines = upload.lines.join("\n");
    if args.csv {
        remark(&lines);
    } else {
        print_text(|out| writeln!(out, "\n{lines}"))?;
    }
    if upload.is_complete { Ok(()) } else { Err(Failure::No) }
}
