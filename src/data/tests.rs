use crate::data::gather::{Hindsight, Outcome, Pass};
use crate::data::plan::ReadPlan;
use crate::data::text::Text;
use crate::data::{Binning, Source, rows, sniff};
use crate::seeded::cases;
use proptest::{prelude::*, sample::select};

/// How a program might save a table.
#[derive(Clone, Debug)]
struct Saved {
    delimiter: char,
    has_decimal_comma: bool,
    quotes_everything: bool,
    line_end: &'static str,
    title: &'static str,
    missing: &'static str,
}

impl Saved {
    fn line(&self, cells: &[String]) -> String {
        let quoted = |cell: &String| {
            let needs_quotes = cell.contains([self.delimiter, '\n', '"'])
                || (cell.is_empty() && self.delimiter == ' ');
            if self.quotes_everything || needs_quotes {
                format!("\"{}\"", cell.replace('"', "\"\""))
            } else {
                cell.clone()
            }
        };
        cells
            .iter()
            .map(quoted)
            .collect::<Vec<_>>()
            .join(&self.delimiter.to_string())
            + self.line_end
    }

    fn number(&self, value: Option<f64>) -> String {
        value.map_or(self.missing.into(), |value| {
            format!("{value:.2}").replace('.', if self.has_decimal_comma { "," } else { "." })
        })
    }
}

prop_compose! {
    fn any_way_of_saving()(
        delimiter in select(vec![',', ';', '\t', '|', ' ']),
        [has_decimal_comma, quotes_everything] in any::<[bool; 2]>(),
        line_end in select(vec!["\n", "\r\n", "\r"]),
        title in select(vec!["", "Report\n", "# made by \"a tool\n\n", "측정 결과\n\n"]),
        missing in select(vec!["NA", "", "#N/A", "-", "########"]),
    ) -> Saved {
        Saved { delimiter, has_decimal_comma, quotes_everything, line_end, title, missing }
    }
}

const WORDS: &str = "[a-z가-힣]{1,6}( [a-z]{1,4}|, [a-z]{2}|; x|\n[a-z]{1,3}|\n#x| \"[a-z]{2}\")?";

proptest! {
    #![proptest_config(cases(400))]

    #[test]
    fn a_table_reads_back_the_same_in_any_dialect_block_size_and_number_of_threads(
        saved in any_way_of_saving(),
        rows in prop::collection::vec(
            (prop::option::weighted(0.85, -99_999..99_999), WORDS, WORDS),
            8..60,
        ),
        [before, after] in any::<[bool; 2]>(),
        block_size in prop_oneof![1..200usize, Just(1 << 18)],
        threads in 1..4usize,
    ) {
        let cells = |words: [&str; 2], key: String, value: String| -> Vec<String> {
            [
                before.then(|| words[0].into()),
                Some(key),
                Some(value),
                after.then(|| words[1].into()),
            ]
            .into_iter()
            .flatten()
            .collect()
        };
        let values: Vec<Option<f64>> = rows
            .iter()
            .map(|(hundredths, ..)| hundredths.map(|hundredths| f64::from(hundredths) / 100.0))
            .collect();
        let mut text = saved.title.to_owned()
            + &saved.line(&cells(["name", "remark"], "step".into(), "level".into()));
        for (step, ((_, name, remark), &value)) in rows.iter().zip(&values).enumerate() {
            text += &saved.line(&cells(
                [name, remark],
                step.to_string(),
                saved.number(value),
            ));
        }

        let read = || {
            let source = Source::new();
            let binning = Binning::default();
            let mut text = Text::new(text.as_bytes(), Default::default())?;
            text.block_size = block_size;
            let plan = sniff::sniff(&mut text, &source, |head, schema| {
                ReadPlan::of_text(head, schema, &source, None)
            })?;
            let mut pass = Pass::new(&plan, binning, None, Hindsight::default());
            let reading = rows::read_text(text, &plan, |batch| pass.take(batch));
            pass.finish(reading).map(|outcome| {
                if let Outcome::Done(mut panels) = outcome {
                    panels.pop()
                } else {
                    None
                }
            })
        };
        let pass = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(read);
        let Ok(Some(binned)) = pass else {
            return Err(TestCaseError::fail(format!("{:?} in {text}", pass.err())));
        };
        let found: Vec<_> = (0..values.len() as u64)
            .map(|cell| Some(binned.value(cell)).filter(|value| !value.is_nan()))
            .collect();
        prop_assert_eq!(
            (found, binned.totals.count + binned.totals.missing),
            (values, rows.len() as u128),
            "{}",
            text
        );
    }
}
