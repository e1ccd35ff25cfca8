use super::ReadPlan;
use crate::data::Source;
use crate::data::sniff::sniff;
use crate::data::text::{Charset, Text};

/// What the plan of a table reads, or why there is none. ` / ` parts the lines.
fn planned(table: &str) -> String {
    let text = table.replace(" / ", "\n");
    let source = Source::new();
    let mut text = Text::new(text.as_bytes(), Charset::default()).unwrap();
    let plan = sniff(&mut text, &source, |head, schema| {
        ReadPlan::of_text(head, schema, &source, None)
    });
    plan.map_or_else(
        |error| error.to_string(),
        |plan| {
            plan.origin()
                .text(Default::default())
                .replace("column ", "")
                .replace('"', "")
        },
    )
}

#[test]
fn each_column_gets_its_role() {
    for (table, expected) in [
        ("5 / 7", "from 1"),
        ("5,7,9", "from one row"),
        ("t,v / 0,5 / 1,7", "from 2 v"),
        (
            "day,v / 2030-01-01,5 / 2030-01-02,7",
            "from 2 v, placed by 1 day",
        ),
        (
            ",day,v / 0,2030-01-01,5 / 1,2030-01-02,7",
            "from 3 v, placed by 2 day",
        ),
        (
            "made,day,v / 2029-01-01,2030-01-01,5 / 2029-01-01,2030-01-02,7",
            "from 3 v, placed by 2 day",
        ),
        (
            "date,time,v / 2030-01-01,01:00,5 / 2030-01-02,02:00,7",
            "from 3 v, placed by 1 date and 2 time",
        ),
        (
            "date,hour,v / 2030-01-01,1,5 / 2030-01-01,2,7",
            "from 3 v, placed by 1 date and 2 hour",
        ),
        (
            "date,bedtime,v / 2030-01-01,01:00,5 / 2030-01-02,23:00,7",
            "from 3 v, placed by 1 date",
        ),
        (
            "date,hour / 2030-01-01,8 / 2030-01-02,7",
            "from 2 hour, placed by 1 date",
        ),
        (
            "date,v / 20300101,5 / 20300102,7",
            "from 2 v, placed by 1 date",
        ),
        (
            "v,created_at / 5,1893456000 / 7,1893456060",
            "from 1 v, placed by 2 created_at",
        ),
        ("time / 47849 / 47850", "from 1 time"),
        (
            "host,response time / a,47849 / b,31850",
            "from 2 response time",
        ),
        ("ip,n / 1.2.3.4,5 / 1.2.3.5,7", "from 2 n, placed by 1 ip"),
        (
            "ip,port,n / 1.2.3.4,80,5 / 1.2.3.5,443,7",
            "from 3 n, placed by 1 ip",
        ),
        (
            "Details,Values / ip,status / 1.2.3.4,200 / 1.2.3.5,404",
            "as 1 for each row, placed by 1 Details",
        ),
        (
            "ip,note / 1.2.3.4,[1] / 1.2.3.5,[2]",
            "as 1 for each row, placed by 1 ip",
        ),
        ("1 1.2.3.4 / 2 1.2.3.5 / 3 1.2.3.6", "from 1, placed by 2"),
        (
            ",ip / 0,1.2.3.4 / 1,1.2.3.5",
            "as 1 for each row, placed by 2 ip",
        ),
        (
            "1.2.3.0,1.2.3.9,a / 1.2.4.0,1.2.4.9,b",
            "as 1 for each row, placed by 1 to 2",
        ),
        (
            "1.2.3.4 - - [01/Jan/2030:00:00:01 +0000] \"GET /\" 200 5",
            "as IPv4",
        ),
        ("1.2.3.4 / 10.0.0.0/8", "as IPv4"),
    ] {
        assert_eq!(planned(table), expected, "{table}");
    }
}

#[test]
fn a_table_with_two_meanings_has_no_plan() {
    for (table, way_out) in [
        ("a,b / 9,1 / 3,2 / 7,8", "--value-column"),
        (
            "src,dst / 1.2.3.4,5.6.7.8 / 1.2.3.5,5.6.7.9",
            "--index-column",
        ),
        (
            "ip,day / 1.2.3.4,2030-01-01 / 1.2.3.5,2030-01-02",
            "--index-column 1",
        ),
        ("name,v / a,<0.5 / b,1 / c,2", "--missing"),
        ("[ / 1, / 2 / ]", "JSON"),
    ] {
        assert!(
            planned(table).contains(way_out),
            "{table}: {}",
            planned(table)
        );
    }
}
