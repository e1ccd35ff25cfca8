//! Every built-in word of a figure, in each language.

use crate::diagnostic::{Wording, message};
use crate::geometry::{Cell, CellBox, Curve, Grid, Layout, Point};
use crate::options::keywords;
use crate::spelling::{counted, grouped};

keywords! {
    /// The language of a figure's built-in words and description, and of messages.
    #[derive(Default)]
    pub enum Lang as (message!("a language")) {
        /// English.
        #[default]
        En = "en",
        /// Korean.
        Ko = "ko",
    }
}

impl From<Lang> for Wording {
    fn from(lang: Lang) -> Self {
        Self {
            is_korean: lang == Lang::Ko,
            ..Self::default()
        }
    }
}

macro_rules! say {
    ($lang:expr, $english:literal, $korean:literal) => {
        match $lang {
            Lang::En => format!($english),
            Lang::Ko => format!($korean),
        }
    };
}

/// Declares the words that only fill in their arguments, in English and in Korean.
macro_rules! phrases {
    ($($(#[$doc:meta])* $name:ident($($argument:tt)*) => $english:literal, $korean:literal;)+) => {
        impl Words {
            $($(#[$doc])* pub fn $name(self, $($argument)*) -> String { say!(self.lang, $english, $korean) })+
        }
    };
}

mod heatmap;
mod points;

/// The words of a language.
#[derive(Clone, Copy)]
pub struct Words {
    lang: Lang,
    groups_digits: bool,
}

phrases! {
    generation(generation: u32) => "Generation {generation}", "{generation}세대";
    highlighted(what: &str) => "{what} highlighted", "{what} 강조";
    piece(number: usize) => "piece {number}", "조각 {number}";
    tiled() => "copies that tile the plane", "평면을 채우는 복사본";
    folded_to(angle: f64) => "folds of {angle}°", "접은 각 {angle}°";
    step_by_step() => "step by step", "단계별 과정";
    animated() => "animated", "애니메이션";
    order(order: u32) => "Order {order}", "N = {order}";
    cell_index(Cell { row, col }: Cell, index: &str) =>
        "row {row}, column {col} → index {index}", "{row}행 {col}열 → 방문 순서 {index}";
    index(index: &str) => "index = {index}", "방문 순서 = {index}";
    woven() => "the bits of the row and the column, interleaved", "행과 열의 비트를 번갈아 놓은 그림";
    visit_order() => "visit order", "방문 순서";
    coloured_by_visit_order() => "coloured by visit order", "방문 순서에 따른 색";
    tree() => "recursion tree of (col, row, size)", "재귀 트리 (열, 행, 크기)";
    call_arguments() => "Each call is (column, row, size)", "각 호출은 (열, 행, 크기)";
}

impl Words {
    pub fn new(lang: Lang) -> Self {
        Self {
            lang,
            groups_digits: true,
        }
    }

    /// For a figure with long coordinates or indices, which are written as they are typed. Its counts then match them.
    pub fn ungrouped(self) -> Self {
        Self {
            groups_digits: false,
            ..self
        }
    }

    pub fn number(self, number: impl ToString) -> String {
        if self.groups_digits {
            grouped(number)
        } else {
            number.to_string()
        }
    }

    fn count(self, count: impl Into<u128>, english: &str, korean: &str) -> String {
        match self.lang {
            Lang::En if self.groups_digits => counted(count, english),
            Lang::En => counted(count, english).replace(',', ""),
            Lang::Ko => format!("{korean} {}개", self.number(count.into())),
        }
    }

    pub fn squares(self, count: u128) -> String {
        self.count(count, "square", "정사각형")
    }

    pub fn segments(self, count: u128) -> String {
        self.count(count, "segment", "선분")
    }

    pub fn cells(self, count: u128) -> String {
        self.count(count, "cell", "칸")
    }

    pub fn runs(self, count: usize) -> String {
        self.count(count as u64, "run", "구간")
    }

    pub fn pieces(self, count: u64) -> String {
        self.count(count, "congruent piece", "합동인 조각")
    }

    pub fn segments_as_power(self, generation: u32) -> String {
        let superscript = |digit: u8| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(usize::from(digit - b'0'));
        let power: String = generation
            .to_string()
            .bytes()
            .filter_map(superscript)
            .collect();
        say!(self.lang, "2{power} segments", "선분 2{power}개")
    }

    pub fn curve_entry(self, curve: Curve) -> String {
        let Point { x, y } = curve.start();
        let generation = curve.generation();
        let arrow = curve.direction().arrow();
        say!(
            self.lang,
            "({x}, {y})  {arrow}  g = {generation}",
            "({x}, {y})  {arrow}  {generation}세대"
        )
        .replace('-', "−")
    }

    pub fn dragons(self, curves: &[Curve]) -> String {
        match curves {
            [curve] => {
                let generation = curve.generation();
                say!(
                    self.lang,
                    "Dragon curve of generation {generation}",
                    "{generation}세대 드래곤 커브"
                )
            }
            _ => self.count(curves.len() as u64, "dragon curve", "드래곤 커브"),
        }
    }

    pub fn more(self, count: usize) -> String {
        let count = self.number(count);
        say!(self.lang, "and {count} more", "외 {count}개")
    }

    pub fn board(self, side: i64) -> String {
        let side = self.number(side);
        say!(
            self.lang,
            "edge of the board 0–{side}",
            "격자 0–{side}의 경계"
        )
    }

    pub fn around(self, [x, y]: &[String; 2], zoom: Option<f64>) -> String {
        let Some(zoom) = zoom else {
            return say!(self.lang, "around ({x}, {y})", "({x}, {y}) 주변");
        };
        let names = match self.lang {
            Lang::En => [(1e9, " billion"), (1e6, " million")],
            Lang::Ko => [(1e8, "억 "), (1e4, "만 ")],
        };
        let round = names
            .into_iter()
            .find(|(power, _)| zoom % power == 0.0 && !self.groups_digits);
        let zoom = round.map_or(self.number(zoom), |(power, name)| {
            format!("{}{name}", zoom / power)
        });
        say!(
            self.lang,
            "×{zoom} around ({x}, {y})",
            "({x}, {y}) 주변 {zoom}배 확대"
        )
    }

    pub fn compass(self) -> String {
        "→ 0    ↑ 1    ← 2    ↓ 3".into()
    }

    pub fn lattice_axes(self) -> [String; 2] {
        ["x →", "y ↓"].map(String::from)
    }

    pub fn cell_axes(self) -> [String; 2] {
        [
            say!(self.lang, "column →", "열 →"),
            say!(self.lang, "row ↓", "행 ↓"),
        ]
    }

    pub fn earlier_steps(self, count: u32) -> String {
        let steps = counted(count, "earlier step");
        say!(self.lang, "… {steps} left out", "… 앞의 {count}단계 생략")
    }

    pub fn construction(self, angle: f64) -> [String; 3] {
        [
            say!(self.lang, "generation before", "이전 세대"),
            say!(
                self.lang,
                "its copy, turned {angle}° clockwise",
                "시계 방향으로 {angle}° 돌린 복사본"
            ),
            say!(self.lang, "pivot", "회전 중심"),
        ]
    }

    /// The legend of the construction in which the ends stay in place.
    pub fn subdivision(self) -> [String; 2] {
        [
            say!(self.lang, "generation before", "이전 세대"),
            say!(self.lang, "each segment becomes two", "선분 하나가 둘이 됨"),
        ]
    }

    /// How the copy's digits follow from so many old ones.
    pub fn reversed_plus_one(self, digits: u64) -> String {
        if digits > 1 {
            say!(
                self.lang,
                "in reverse, each plus 1, mod 4",
                "역순으로, 각각 더하기 1, mod 4"
            )
        } else {
            say!(self.lang, "plus 1, mod 4", "더하기 1, mod 4")
        }
    }

    pub fn layout(self, layout: Layout) -> String {
        match layout {
            Layout::Z => say!(self.lang, "Z curve", "Z 곡선"),
            Layout::Hilbert => say!(self.lang, "Hilbert curve", "힐베르트 곡선"),
            Layout::Rows => say!(self.lang, "Row by row", "행 우선 순서"),
        }
    }

    pub fn traversal(self, grid: Grid) -> String {
        let name = self.layout(grid.layout());
        let order = grid.order();
        let of = if grid.layout() == Layout::Rows {
            "at"
        } else {
            "of"
        };
        say!(
            self.lang,
            "{name} {of} order {order}",
            "{name} (N = {order})"
        )
    }

    /// Names a few boxes by their rows and columns, or counts many.
    pub fn cell_boxes(self, boxes: &[CellBox]) -> String {
        const MAX_NAMED: usize = 3;
        if boxes.len() > MAX_NAMED {
            let count = boxes.len();
            return say!(self.lang, "{count} boxes", "영역 {count}개");
        }
        let names = boxes.iter().map(|CellBox { min, max }| {
            format!(
                "{}, {}",
                self.lines(min.row, max.row, "row", "행"),
                self.lines(min.col, max.col, "column", "열")
            )
        });
        names.collect::<Vec<_>>().join(" + ")
    }

    fn lines(self, first: u32, last: u32, english: &str, korean: &str) -> String {
        let (plural, span) = if first == last {
            ("", first.to_string())
        } else {
            ("s", format!("{first}–{last}"))
        };
        say!(self.lang, "{english}{plural} {span}", "{span}{korean}")
    }

    /// A sentence. `listed` are the first of the runs.
    pub fn boxes_in_runs(
        self,
        boxes: &[CellBox],
        layout: Layout,
        runs: usize,
        listed: &[String],
    ) -> String {
        let name = self.layout(layout);
        let way = if layout == Layout::Rows {
            "row by row".into()
        } else {
            format!("along the {name}")
        };
        let more = if runs > listed.len() {
            format!(" {}", self.more(runs - listed.len()))
        } else {
            String::new()
        };
        let runs = self.runs(runs);
        let listed = listed.join(", ");
        let [CellBox { min, max }] = *boxes else {
            let count = boxes.len();
            return say!(
                self.lang,
                "Together, the {count} boxes take {runs} {way}: {listed}{more}.",
                "영역 {count}개를 합치면 {name}에서 {runs}({listed}{more})입니다."
            );
        };
        let rows = self.lines(min.row, max.row, "Row", "행");
        let cols = self.lines(min.col, max.col, "column", "열");
        say!(
            self.lang,
            "{rows} and {cols} take {runs} {way}: {listed}{more}.",
            "{rows}, {cols}은 {name}에서 {runs}({listed}{more})입니다."
        )
    }

    /// The legend of a query, for panels whose counts differ.
    pub fn query_key(self) -> [String; 3] {
        [
            say!(self.lang, "the box", "질의 영역"),
            say!(self.lang, "runs", "구간"),
            say!(self.lang, "scanned but not wanted", "불필요하게 읽는 칸"),
        ]
    }

    pub fn wasted(self, count: u64) -> String {
        let cells = self.cells(count.into());
        say!(self.lang, "{cells} wasted", "불필요하게 읽는 {cells}")
    }

    /// `name` is the author's plural for them.
    pub fn chunks(self, count: u128, size: u64, name: Option<&str>) -> String {
        let cells = self.cells(size.into());
        let size = self.number(size);
        let number = self.number(count);
        let chunks = name.map_or(self.count(count, "chunk", "청크"), |name| {
            say!(self.lang, "{number} {name}", "{name} {number}개")
        });
        say!(self.lang, "{chunks} of {cells}", "{size}칸짜리 {chunks}")
    }

    pub fn chunks_read(self, read: u128, all: u128, name: Option<&str>) -> String {
        let name = name.map_or(say!(self.lang, "chunks", "청크"), String::from);
        let [read, all] = [read, all].map(|count| self.number(count));
        say!(
            self.lang,
            "{read} of {all} {name} read",
            "{name} {all}개 중 {read}개 읽음"
        )
    }

    pub fn chunk_key(self) -> [String; 3] {
        [
            say!(self.lang, "query", "질의 영역"),
            say!(self.lang, "read", "읽음"),
            say!(self.lang, "skipped", "건너뜀"),
        ]
    }

    pub fn new_and_earlier(self) -> [String; 2] {
        [
            say!(self.lang, "new squares", "새로 생긴 정사각형"),
            say!(self.lang, "earlier squares", "이미 있던 정사각형"),
        ]
    }

    pub fn bits(self) -> [String; 2] {
        [
            say!(self.lang, "row bits", "행 비트"),
            say!(self.lang, "column bits", "열 비트"),
        ]
    }

    /// A cell's row and column, by the author's names for them if there are any.
    pub fn row_and_column(
        self,
        Cell { row, col }: Cell,
        row_name: Option<&str>,
        col_name: Option<&str>,
    ) -> [String; 2] {
        [
            row_name.map_or_else(
                || say!(self.lang, "row {row}", "{row}행"),
                |name| format!("{name} {row}"),
            ),
            col_name.map_or_else(
                || say!(self.lang, "column {col}", "{col}열"),
                |name| format!("{name} {col}"),
            ),
        ]
    }

    pub fn side(self, side: u64) -> String {
        let side = self.number(side);
        say!(self.lang, "Size {side}", "크기 {side}")
    }
}
