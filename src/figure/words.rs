//! Every built-in word of a figure, in each language.

use crate::data::{Aggregate, Subject};
use crate::geometry::{Cell, CellBox, Curve, Grid, Layout, Point};
use crate::spelling::{counted, grouped, keywords};

keywords! {
    /// The language of a figure's built-in words and generated description.
    #[derive(Default)]
    pub enum Lang as "a language" {
        /// English.
        #[default]
        En = "en",
        /// Korean.
        Ko = "ko",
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

/// The words of a language.
#[derive(Clone, Copy)]
pub struct Words(pub Lang);

impl Words {
    fn count(self, count: impl Into<u128>, english: &str, korean: &str) -> String {
        match self.0 {
            Lang::En => counted(count, english),
            Lang::Ko => format!("{korean} {}개", grouped(count.into())),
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

    pub fn generation(self, generation: u32) -> String {
        say!(self.0, "Generation {generation}", "{generation}세대")
    }

    pub fn curve_entry(self, curve: Curve) -> String {
        let (Point { x, y }, generation) = (curve.start(), curve.generation());
        let arrow = ['→', '↑', '←', '↓'][curve.direction() as usize];
        say!(self.0, "({x}, {y})  {arrow}  g = {generation}", "({x}, {y})  {arrow}  {generation}세대")
    }

    pub fn dragons(self, curves: &[Curve]) -> String {
        match curves {
            [curve] => {
                let generation = curve.generation();
                say!(self.0, "Dragon curve of generation {generation}", "{generation}세대 드래곤 커브")
            }
            _ => self.count(curves.len() as u64, "dragon curve", "드래곤 커브"),
        }
    }

    pub fn more_curves(self, count: usize) -> String {
        let count = grouped(count);
        say!(self.0, "and {count} more", "외 {count}개")
    }

    pub fn board(self, side: i64) -> String {
        say!(self.0, "board 0–{side}", "격자 0–{side}")
    }

    pub fn around(self, Point { x, y }: Point) -> String {
        say!(self.0, "around ({x}, {y})", "({x}, {y}) 주변")
    }

    pub fn highlighted(self, what: &str) -> String {
        say!(self.0, "{what} highlighted", "{what} 강조")
    }

    pub fn construction(self) -> [String; 3] {
        [
            say!(self.0, "generation before", "이전 세대"),
            say!(self.0, "its copy, turned 90° clockwise", "시계 방향으로 90° 돌린 복사본"),
            say!(self.0, "pivot", "회전 중심"),
        ]
    }

    pub fn step_by_step(self) -> String {
        say!(self.0, "step by step", "단계별 과정")
    }

    pub fn animated(self) -> String {
        say!(self.0, "animated", "애니메이션")
    }

    pub fn order(self, order: u32) -> String {
        say!(self.0, "Order {order}", "{order}차")
    }

    pub fn traversal(self, grid: Grid) -> String {
        let order = grid.order();
        match grid.layout() {
            Layout::Z => say!(self.0, "Z curve of order {order}", "{order}차 Z 곡선"),
            Layout::Hilbert => say!(self.0, "Hilbert curve of order {order}", "{order}차 힐베르트 곡선"),
            Layout::Rows => say!(self.0, "Row by row at order {order}", "{order}차 행 우선 순서"),
        }
    }

    pub fn cell_index(self, Cell { row, col }: Cell, index: &str) -> String {
        say!(self.0, "row {row}, column {col} → index {index}", "{row}행 {col}열 → 방문 순서 {index}")
    }

    pub fn cell_box(self, CellBox { min, max }: CellBox) -> String {
        let (rows, cols) = (format!("{}–{}", min.row, max.row), format!("{}–{}", min.col, max.col));
        say!(self.0, "rows {rows}, columns {cols}", "{rows}행, {cols}열")
    }

    pub fn wasted(self, count: u64) -> String {
        let cells = self.cells(count.into());
        say!(self.0, "{cells} scanned in vain", "불필요하게 읽는 {cells}")
    }

    pub fn chunks(self, count: u128, size: u64) -> String {
        let (chunks, cells, size) = (self.count(count, "chunk", "청크"), self.cells(size.into()), grouped(size));
        say!(self.0, "{chunks} of {cells}", "{size}칸짜리 {chunks}")
    }

    pub fn chunks_read(self, count: u128) -> String {
        let count = grouped(count);
        say!(self.0, "{count} read", "{count}개 읽음")
    }

    pub fn bits(self) -> [String; 2] {
        [say!(self.0, "row bits", "행 비트"), say!(self.0, "column bits", "열 비트")]
    }

    pub fn visit_order(self) -> String {
        say!(self.0, "coloured by visit order", "방문 순서에 따른 색")
    }

    pub fn side(self, side: u64) -> String {
        let side = grouped(side);
        say!(self.0, "Size {side}", "크기 {side}")
    }

    pub fn tree(self) -> String {
        say!(self.0, "recursion tree of (col, row, size)", "재귀 트리 (열, 행, 크기)")
    }

    pub fn heatmap(self) -> String {
        say!(self.0, "Heatmap", "히트맵")
    }

    pub fn no_data(self) -> String {
        say!(self.0, "no data", "값 없음")
    }

    pub fn byte_classes(self) -> [String; 5] {
        [
            "0x00".into(),
            say!(self.0, "control", "제어 문자"),
            say!(self.0, "printable", "출력 문자"),
            say!(self.0, "high", "상위 바이트"),
            "0xFF".into(),
        ]
    }

    pub fn entries(self, subject: Subject, count: u128) -> String {
        match (subject, self.0) {
            (Subject::Values, _) => self.count(count, "value", "값"),
            (Subject::Addresses, _) => self.count(count, "address", "주소"),
            (Subject::Bytes(_), Lang::En) => counted(count, "byte"),
            (Subject::Bytes(_), Lang::Ko) => format!("{}바이트", grouped(count)),
        }
    }

    /// What a cell holds: `what` of `entries`.
    pub fn per_cell(self, what: Option<String>, entries: &str) -> String {
        match what {
            Some(what) => say!(self.0, "each cell is the {what} of {entries}", "한 칸은 {entries}의 {what}"),
            None => say!(self.0, "{entries} a cell", "한 칸에 {entries}"),
        }
    }

    pub fn aggregate(self, aggregate: Aggregate) -> String {
        match aggregate {
            Aggregate::Mean => say!(self.0, "mean", "평균"),
            Aggregate::Sum => say!(self.0, "sum", "합"),
            Aggregate::Min => say!(self.0, "minimum", "최솟값"),
            Aggregate::Max => say!(self.0, "maximum", "최댓값"),
            Aggregate::Count => say!(self.0, "count", "개수"),
        }
    }

    pub fn indices(self, count: u128) -> String {
        match self.0 {
            Lang::En if count == 1 => "1 index".into(),
            Lang::En => format!("{} indices", grouped(count)),
            Lang::Ko => self.count(count, "", "인덱스"),
        }
    }

    pub fn commonest_class(self) -> String {
        say!(self.0, "commonest class", "최빈 종류")
    }

    pub fn entropy(self) -> String {
        say!(self.0, "entropy in bits a byte", "바이트당 엔트로피(비트)")
    }

    pub fn logarithmic(self) -> String {
        say!(self.0, "log scale", "로그 눈금")
    }

    pub fn colour_range(self, low: &str, high: &str) -> String {
        say!(self.0, "colours from {low} to {high}", "색 범위 {low}–{high}")
    }
}
