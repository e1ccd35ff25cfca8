//! Addresses are found wherever they stand, and never taken for numbers.

use crate::support::{assert_reads, json, lines, run};
use curvefig::{Region, Source};

const REQUEST: &str =
    "- - [01/Jan/2030:00:00:01 +0000] \"GET /a HTTP/1.1\" 200 5 \"Chrome/120.0.0.0\"";

#[test]
fn lists_and_logs_are_read() {
    let syslog = "Jan  2 03:04:05 host sshd[1]: Invalid user a from 192.0.2.5 / Jan  2 03:04:06 host sshd[1]: nothing here / Jan  2 03:04:07 host sshd[2]: Failed for b from 203.0.113.6 port 40000";
    let counted = "     40 192.0.2.7 /      12 198.51.100.9 /       3 203.0.113.200";
    for (options, input, count, mentions) in [
        (
            "",
            &*format!("192.0.2.1 - 203.0.113.9 {REQUEST}"),
            1,
            &[][..],
        ),
        (
            "",
            "; a list / 192.0.2.0/24 ; REF1 / ; 9.9.9.9 is gone / 198.51.100.0/25 ; REF2 / ; EOF",
            384,
            &["3 comment lines"],
        ),
        ("", "192.0.2.20 – 192.0.2.29", 10, &[]),
        (
            "",
            "http://192.0.2.9/404.html / http://198.51.100.0/24.exe / http://203.0.113.0/28th",
            3,
            &[],
        ),
        (
            "",
            "root pts/0 192.0.2.1 Wed Jan 3 09:30 - 10:00 / ann pts/0 192.0.2.2 Thu Jan 4 09:30 - 10:00",
            2,
            &["as IPv4"],
        ),
        (
            "",
            "Open port 443/tcp on 192.0.2.7 / Open port 25/tcp on 203.0.113.4",
            2,
            &[],
        ),
        (
            "",
            &format!("shop.example 192.0.2.7 {REQUEST} / shop.example ::1 {REQUEST}"),
            1,
            &["warning: left out 1 IPv6 line"],
        ),
        ("", syslog, 2, &["warning: left out 1 line with no address"]),
        ("--aggregate count", syslog, 2, &["as IPv4", "warning"]),
        (
            "",
            r#"{"cidr":"192.0.2.0/24","ref":"A1"} / {"cidr":"198.51.100.0/25","ref":"A2"} / {"records":2}"#,
            384,
            &["warning: left out 1 line"],
        ),
        ("--input-format ipv4", counted, 3, &[]),
        (
            "--input-format ipv4",
            "1700000000.125\t192.0.2.1 / 1700000000.250\t192.0.2.2",
            2,
            &[],
        ),
        (
            "",
            &format!("::ffff:192.0.2.7 {REQUEST} / ::ffff:198.51.100.9 {REQUEST} / ::1 {REQUEST}"),
            2,
            &["warning: left out 1 IPv6 line"],
        ),
        (
            "",
            &format!("a.example {REQUEST} / 192.0.2.7 {REQUEST} / b.example {REQUEST}"),
            1,
            &["warning: left out 2 lines with no address"],
        ),
        (
            "",
            "1.2.3.4 / 404 lines",
            1,
            &["warning: left out 1 line with no address"],
        ),
        ("", ",ip / 0,1.2.3.4 / 1,1.2.3.5", 2, &[]),
        (
            "",
            "198.051.100.000,198.051.100.255,North / 203.000.113.128,203.000.113.191,South",
            320,
            &["to column 2"],
        ),
        (
            "--last-column 2",
            "198.051.100.000,198.051.100.255,North / 203.000.113.128,203.000.113.191,South",
            320,
            &[],
        ),
        (
            "--input-format ipv4 --last-column 2",
            r#""3221225984","3221226239","AA" / "3325256704","3325256959","BB""#,
            512,
            &[],
        ),
        (
            "--index-column 2",
            "who,peer / a,1.2.3.4:80 / b,[::1]:80 / c,1.2.3.0/30",
            5,
            &["warning: left out 1 IPv6 line"],
        ),
        (
            "",
            "ip,note / 1.2.3.4,\"two / 5.6.7.8 lines\" / 1.2.3.5,x",
            2,
            &[],
        ),
    ] {
        assert_reads(options, lines(input), (count, 0, count as f64), mentions);
    }
    assert_reads("", "192.0.2.0 / 24\n", (256, 0, 256.0), &[]);
    run("heatmap", "1.2.3.0/30, 1.2.4.0/24, 1.2.5.0/24 and more")
        .fails(1, &["several columns hold addresses"]);
    run("heatmap", "block 1.2.3.0/30 and 1.2.4.0/24 and 1.2.5.0/24")
        .fails(1, &["a line holds 3 addresses"]);
    assert_reads("", lines(counted), (3, 0, 55.0), &["3 addresses"]);
    assert_reads(
        "--index-column 2 --value-column 1",
        lines(counted),
        (3, 0, 55.0),
        &["3 addresses"],
    );
}

#[test]
fn the_note_names_the_column_of_values() {
    let table = lines("ip,port,hits / 1.2.3.4,80,5 / 1.2.3.5,443,7");
    assert_reads("", &table, (2, 0, 12.0), &["from column 3 \"hits\""]);
    assert_reads(
        "--value-column port",
        &table,
        (2, 0, 523.0),
        &["2 addresses"],
    );
    assert_eq!(
        json("heatmap --value-column hits", &table)["per_cell"],
        65_536
    );
    let flows = lines("time,source,bytes / 2030-01-01,1.2.3.4,5 / 2030-01-02,1.2.3.5,7");
    run("heatmap", &flows).fails(1, &["both times and addresses", "--index-column 2"]);
    assert_reads("--index-column 2", flows, (2, 0, 12.0), &["2 addresses"]);
    assert_reads(
        "",
        "192.000.002.000 - 192.000.002.255 , 000 , first\n",
        (256, 0, 0.0),
        &["--aggregate count"],
    );
    run(
        "heatmap",
        lines("source,peer,a,b / x,1.2.3.4,9,5 / y,1.2.3.5,1,7"),
    )
    .fails(1, &["--value-column"]);
}

#[test]
fn labels_are_read_or_their_order_is_named() {
    let region = |range: &str, label: &str| Region::new(range.parse().unwrap(), label);
    let read = |text: &str| Source::new().read_regions(lines(text).as_bytes());
    assert_eq!(
        read(r"0-1,two\nlines").unwrap(),
        [region("0-1", "two\nlines")]
    );
    assert_eq!(
        read("0-1,a\tb / 2-3,\tc").unwrap(),
        [region("0-1", "a\tb"), region("2-3", "c")]
    );
    assert!(
        read("Alpha,0-255 / 256-511,Beta")
            .unwrap_err()
            .to_string()
            .starts_with("line 1: the range seems to lie in a later column")
    );
}
