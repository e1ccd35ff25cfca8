//! The words of heatmaps.

use super::{Lang, Words};
use crate::data::{Aggregate, ByteView, Extreme, Step, Subject, Time};
use crate::spelling::counted;

phrases! {
    heatmap() => "Heatmap", "히트맵";
    no_data() => "no data", "값 없음";
    commonest_class() => "commonest class", "최빈 종류";
    entropy() => "entropy in bits per byte", "바이트당 엔트로피(비트)";
    bits_per_byte() => "bits per byte", "바이트당 비트";
    decade(year: i16) => "{year}s", "{year}년대";
    value() => "value", "값";
    random() => "random", "난수";
    /// The caption's words for a cell that holds the number of its values.
    counts_in(extent: &str) => "each cell counts the values in {extent}", "한 칸은 {extent}에 속한 값의 개수";
    window(range: &str) => "window {range}", "범위 {range}";
    stretch(from: &str, to: &str) => "{from} to {to}", "{from} ~ {to}";
    per_row(extent: &str) => "{extent} per row", "한 줄에 {extent}";
    per_column(extent: &str) => "{extent} per column", "한 열에 {extent}";
    reserved() => "reserved", "예약된 주소";
    symmetric_logarithmic() => "symmetric log scale", "대칭 로그 눈금";
    logarithmic() => "log scale", "로그 눈금";
    colour_range(low: &str, high: &str) => "colours from {low} to {high}", "색 범위 {low}–{high}";
}

impl Words {
    pub fn byte_classes(self) -> [String; 5] {
        [
            "0x00".into(),
            say!(self.lang, "control", "제어 문자"),
            say!(self.lang, "printable", "출력 문자"),
            say!(self.lang, "high", "상위 바이트"),
            "0xFF".into(),
        ]
    }

    pub fn entries(self, subject: Subject, count: u128) -> String {
        match (subject, self.lang) {
            (Subject::Values, _) => self.count(count, "value", "값"),
            (Subject::Addresses, _) => self.count(count, "address", "주소"),
            (Subject::Bytes(_), Lang::En) => counted(count, "byte"),
            (Subject::Bytes(_), Lang::Ko) => format!("{}바이트", self.number(count)),
        }
    }

    /// What a cell holds: `what` of `entries`.
    pub fn per_cell(self, what: Option<String>, entries: &str) -> String {
        match what {
            Some(what) => say!(
                self.lang,
                "each cell is the {what} over {entries}",
                "한 칸은 {entries}의 {what}"
            ),
            None => say!(self.lang, "{entries} per cell", "한 칸에 {entries}"),
        }
    }

    pub fn aggregate(self, aggregate: Aggregate) -> String {
        match aggregate {
            Aggregate::Mean => say!(self.lang, "mean", "평균"),
            Aggregate::Sum => say!(self.lang, "sum", "합"),
            Aggregate::Min => say!(self.lang, "minimum", "최솟값"),
            Aggregate::Max => say!(self.lang, "maximum", "최댓값"),
            Aggregate::Count => say!(self.lang, "count", "개수"),
        }
    }

    /// What the places of some data are.
    pub fn place(self, subject: Subject, has_times: bool) -> String {
        match subject {
            _ if has_times => say!(self.lang, "time", "시각"),
            Subject::Values => say!(self.lang, "index", "인덱스"),
            Subject::Addresses => say!(self.lang, "addresses", "주소"),
            Subject::Bytes(_) => say!(self.lang, "offset", "오프셋"),
        }
    }

    pub fn indices(self, count: u128) -> String {
        match self.lang {
            Lang::En if count == 1 => "1 index".into(),
            Lang::En => format!("{} indices", self.number(count)),
            Lang::Ko => self.count(count, "", "인덱스"),
        }
    }

    pub fn ipv6_left_out(self, lines: u64) -> String {
        let count = self.number(lines);
        let english = counted(lines, "IPv6 line");
        say!(self.lang, "{english} left out", "IPv6 {count}줄 제외")
    }

    /// The values in a cell of a matrix.
    pub fn square_of_values(self, side: u64) -> String {
        if side == 1 {
            self.entries(Subject::Values, 1)
        } else {
            say!(self.lang, "{side} × {side} values", "값 {side} × {side}개")
        }
    }

    pub fn short_block(self, bytes: u64) -> String {
        let bytes = self.entries(Subject::Bytes(ByteView::Entropy), bytes.into());
        say!(self.lang, "short block of {bytes}", "{bytes}짜리 짧은 블록")
    }

    /// `rank` counts from 1.
    pub fn peak(self, extreme: Extreme, rank: usize) -> String {
        let ending = match (rank % 10, rank / 10 % 10) {
            (0 | 4.., _) | (_, 1) => "th",
            (last, _) => ["st", "nd", "rd"][last - 1],
        };
        let (english, korean) = if extreme == Extreme::Highest {
            ("highest", "상위")
        } else {
            ("lowest", "하위")
        };
        let nth = if rank > 1 {
            format!("{rank}{ending} ")
        } else {
            String::new()
        };
        say!(self.lang, "{nth}{english}", "{korean} {rank}위")
    }

    pub fn duration(self, step: Step) -> String {
        let part = |(count, symbol): (i64, &str)| {
            let (english, korean) = match symbol {
                "y" => ("year", "년"),
                "mo" => ("month", "개월"),
                "d" => ("day", "일"),
                "h" => ("hour", "시간"),
                "min" => ("minute", "분"),
                "s" => ("second", "초"),
                "ms" => ("millisecond", "밀리초"),
                _ => ("microsecond", "마이크로초"),
            };
            if self.lang == Lang::En {
                counted(count as u64, english)
            } else {
                format!("{}{korean}", self.number(count))
            }
        };
        step.parts()
            .into_iter()
            .map(part)
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// The name of a period of this length. The first of a series says more.
    pub fn period(self, start: Time, length: Step, is_first: bool) -> String {
        let is_midnight = Step::DAY.floor(start) == start;
        let formats = if length >= Step::YEAR {
            ["%Y", "%Y년"]
        } else if length >= Step::MONTH && (is_first || start.civil().month() == 1) {
            ["%b %Y", "%Y년 %-m월"]
        } else if length >= Step::MONTH {
            ["%b", "%-m월"]
        } else if length >= Step::DAY || (is_midnight && length >= Step::HOUR && !is_first) {
            ["%b %-d", "%-m월 %-d일"]
        } else if length >= Step::MINUTE {
            ["%H:%M"; 2]
        } else {
            ["%T%.f"; 2]
        };
        start
            .civil()
            .strftime(formats[self.lang as usize])
            .to_string()
    }

    /// A time within a row of this length, where every row has the same.
    pub fn in_row(self, time: Time, row: Step) -> Option<String> {
        let time = time.civil();
        Some(match row {
            Step::DAY => time.strftime("%H:%M").to_string(),
            Step::WEEK if self.lang == Lang::En => time.strftime("%a").to_string(),
            Step::WEEK => "월화수목금토일"
                .chars()
                .nth(time.weekday().to_monday_zero_offset() as usize)?
                .into(),
            Step::MONTH => time
                .strftime(["%-d", "%-d일"][self.lang as usize])
                .to_string(),
            Step::YEAR => time
                .strftime(["%b", "%-m월"][self.lang as usize])
                .to_string(),
            _ => return None,
        })
    }
}
