//! Users' fonts. The tests build their own, in which each glyph is a box whose height names it.

use crate::support::Folder;
use kurbo::Shape;
use resvg::usvg::roxmltree::Document;

fn words(words: &[i32]) -> Vec<u8> {
    words
        .iter()
        .flat_map(|&word| (word as u16).to_be_bytes())
        .collect()
}

/// A TrueType font. A height of 0 is an empty glyph. Boxes are 100 wide or, if it is variable, 300 at weight 400.
pub fn font(boxes: &[(char, i32)], is_variable: bool) -> Vec<u8> {
    let mut boxes = boxes.to_vec();
    boxes.sort_unstable();
    let (count, heights) = (boxes.len() as i32 + 1, || {
        [0].into_iter()
            .chain(boxes.iter().map(|&(_, height)| height))
    });
    let glyph = |height| match height {
        0 => Vec::new(),
        _ => words(&[
            1, 0, 0, 100, height, 3, 0, 0x0101, 0x0101, 0, 0, 100, 0, 0, height, 0, -height,
        ]),
    };
    let ends = heights().scan(0, |end, height| {
        Some(*{
            *end += glyph(height).len() as i32 / 2;
            end
        })
    });
    let groups = boxes.iter().zip(1..).flat_map(|(&(character, _), id)| {
        let (high, low) = (character as i32 >> 16, character as i32);
        words(&[high, low, high, low, 0, id])
    });
    let mut tables = vec![
        (
            b"cmap",
            [
                words(&[
                    0,
                    1,
                    3,
                    10,
                    0,
                    12,
                    12,
                    0,
                    0,
                    4 + 12 * count,
                    0,
                    0,
                    0,
                    count - 1,
                ]),
                groups.collect(),
            ]
            .concat(),
        ),
        (b"glyf", heights().flat_map(glyph).collect()),
        (
            b"head",
            words(&[&[1, 0, 0, 0, 0, 0, 0x5f0f, 0x3cf5, 0, 1000][..], &[0; 17]].concat()),
        ),
        (
            b"hhea",
            words(&[&[1, 0, 800, -200][..], &[0; 13], &[count]].concat()),
        ),
        (b"hmtx", words(&[500, 0].repeat(count as usize))),
        (
            b"loca",
            words(&[0].into_iter().chain(ends).collect::<Vec<_>>()),
        ),
        (
            b"maxp",
            words(&[&[1, 0, count, 4, 1][..], &[0; 11]].concat()),
        ),
    ];
    if is_variable {
        // The weight runs from 100, the default, to 400, where the two right corners have moved by 200.
        let moves = words(&[
            1, 10, 19, 0xa000, 0x4000, 0x0047, 0, 0, 200, 200, 0, 0, 0, 0, 0x8700,
        ]);
        let starts: Vec<i32> = (0..=count)
            .map(|glyph| glyph * moves.len() as i32 / 2)
            .collect();
        let header = words(&[1, 0, 1, 0, 0, 0, count, 0, 0, 22 + 2 * count]);
        tables.push((
            b"gvar",
            [header, words(&starts), moves.repeat(count as usize)].concat(),
        ));
        tables.push((
            b"fvar",
            words(&[
                1, 0, 16, 2, 1, 20, 0, 8, 0x7767, 0x6874, 100, 0, 100, 0, 400, 0, 0, 256,
            ]),
        ));
    }
    tables.sort();
    let (mut file, mut data) = (words(&[1, 0, tables.len() as i32, 0, 0, 0]), Vec::new());
    for (name, table) in &tables {
        let start = 12 + 16 * tables.len() + data.len();
        file.extend(
            [
                &name[..],
                &words(&[0, 0, 0, start as i32, 0, table.len() as i32]),
            ]
            .concat(),
        );
        data.extend(table);
        data.resize(data.len().next_multiple_of(4), 0);
    }
    [file, data].concat()
}

/// The width and height of each glyph of a title from left to right, and the warnings.
fn set(title: &str, font: &[u8]) -> (Vec<(i32, i32)>, String) {
    let folder = Folder::new();
    folder.write("font.ttf", font);
    let run = folder.run(
        &format!("dragon 0 --plain -q --font font.ttf --title '{title}' -o - --format svg"),
        "",
    );
    let (warnings, document) = (run.errors.clone(), run.text());
    let tree = Document::parse(&document).unwrap();
    let label = tree
        .descendants()
        .find(|node| node.has_attribute("aria-label"))
        .unwrap();
    let glyphs = label
        .children()
        .filter_map(|node| node.attribute(("http://www.w3.org/1999/xlink", "href")));
    let size = |reference: &str| {
        let glyph = tree
            .descendants()
            .find(|node| node.attribute("id") == Some(&reference[1..]))
            .unwrap();
        let bounds = kurbo::BezPath::from_svg(glyph.attribute("d").unwrap())
            .unwrap()
            .bounding_box();
        (bounds.width() as i32, bounds.height() as i32)
    };
    (glyphs.map(size).collect(), warnings)
}

#[test]
fn runs_are_split_by_script_and_ordered_by_direction() {
    let letters = "123דורZहिन";
    let font = font(
        &letters
            .chars()
            .zip(1..)
            .chain([(' ', 0)])
            .collect::<Vec<_>>(),
        false,
    );
    let seen = |title| {
        set(title, &font)
            .0
            .iter()
            .map(|&(_, height)| letters.chars().nth(height as usize - 1).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(seen("דור 123"), ['1', '2', '3', 'ר', 'ו', 'ד']);
    assert_eq!(seen("Z דור"), ['Z', 'ר', 'ו', 'ד']);
    // This vowel is typed after its consonant, and drawn before it.
    assert_eq!(seen("Z हिन"), ['Z', 'ि', 'ह', 'न']);
}

#[test]
fn an_empty_glyph_falls_back_or_warns() {
    let colour_font = font(&[('7', 0), ('🐉', 0), ('Z', 9)], false);
    let (glyphs, warnings) = set("Z7", &colour_font);
    assert!(
        glyphs[0] == (100, 9) && glyphs[1].1 > 500 && warnings.is_empty(),
        "{glyphs:?} {warnings}"
    );
    assert!(set("Z🐉", &colour_font).1.contains("U+1F409"));
}

#[test]
fn a_variable_font_has_its_regular_weight() {
    assert_eq!(set("Z", &font(&[('Z', 9)], true)).0, [(300, 9)]);
}
