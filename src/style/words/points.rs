//! The words of figures of points.

use super::{Lang, Words};
use crate::data::points::{BinRule, PointLayout};
use crate::geometry::Layout;
use crate::spelling::counted;

phrases! {
    fewest() => "fewest", "최소";
    rows_per_cell() => "rows per cell", "칸당 행 수";
    mean_explained() => "an average query is a tenth as wide and as high as the extent", "평균은 가로세로가 전체의 10분의 1인 질의 영역을 모든 위치에 놓아 본 값";
    darker_is_denser() => "stronger colours have more rows", "색이 진할수록 행이 많음";
}

impl Words {
    pub fn rows(self, count: u64) -> String {
        match self.lang {
            Lang::En => counted(count, "row"),
            Lang::Ko => format!("{}행", self.number(count)),
        }
    }

    pub fn matches(self, count: u64) -> String {
        let rows = self.rows(count);
        say!(self.lang, "query: {rows}", "질의 영역: {rows}")
    }

    pub fn outside_extent(self, count: u64) -> String {
        let count = self.number(count);
        say!(
            self.lang,
            "{count} more outside the extent",
            "범위 밖 {count}개 제외"
        )
    }

    /// `name` is the author's plural for chunks. `size` is the rows to each, and `rows` those of the table.
    pub fn rows_in_chunks(
        self,
        rows: u64,
        chunks: usize,
        size: usize,
        name: Option<&str>,
    ) -> String {
        let chunks = self.named_chunks(chunks, name);
        let size = self.number(size.min(rows as usize));
        let rows = self.rows(rows);
        say!(
            self.lang,
            "{rows} in {chunks} of {size}",
            "{rows}을 {size}행씩 나눈 {chunks}"
        )
    }

    pub fn stored_boxes(self, chunks: usize, name: Option<&str>) -> String {
        let chunks = self.named_chunks(chunks, name);
        say!(
            self.lang,
            "The bounding boxes of {chunks}",
            "{chunks}의 경계 상자"
        )
    }

    fn named_chunks(self, count: usize, name: Option<&str>) -> String {
        let number = self.number(count);
        match name {
            Some(name) => say!(self.lang, "{number} {name}", "{name} {number}개"),
            None => self.count(count as u64, "chunk", "청크"),
        }
    }

    /// `names` are those of the x and the y column.
    pub fn point_layout(self, layout: PointLayout, bins: BinRule, names: [&str; 2]) -> String {
        let curve = match layout {
            PointLayout::Input => return say!(self.lang, "As stored", "저장된 순서"),
            PointLayout::X | PointLayout::Y => {
                let axis = usize::from(layout == PointLayout::Y);
                let name = if names[axis].is_empty() {
                    ["x", "y"][axis]
                } else {
                    names[axis]
                };
                return say!(self.lang, "Sorted by {name}", "{name} 기준 정렬");
            }
            PointLayout::Z => self.layout(Layout::Z),
            PointLayout::Hilbert => self.layout(Layout::Hilbert),
        };
        if bins == BinRule::Rank {
            say!(self.lang, "{curve}, by rank", "{curve} (순위 기준)")
        } else {
            curve
        }
    }

    pub fn on_average(self, mean: f64, name: Option<&str>) -> String {
        let mean = self.number(format!("{mean:.1}"));
        let name = name.map_or(say!(self.lang, "chunks", "청크"), String::from);
        say!(
            self.lang,
            "average query: {mean} {name}",
            "질의 평균: {name} {mean}개"
        )
    }

    pub fn mean_chunks_read(self, mean: f64, all: usize, name: Option<&str>) -> String {
        let mean = self.number(format!("{mean:.1}"));
        let chunks = self.named_chunks(all, name);
        say!(
            self.lang,
            "An average query reads {mean} of {chunks}",
            "질의 하나가 {chunks} 중 평균 {mean}개 읽음"
        )
    }
}
