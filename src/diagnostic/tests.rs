use super::message::{Piece, pieces};
use super::{Diagnostic, FileName, Hint, Message, Syntax, Wording, korean, message};
use std::collections::BTreeSet;
use std::path::Path;
use syn::punctuated::Punctuated;
use syn::{Expr, ExprLit, Lit, Token};

const KOREAN: Wording = Wording {
    is_korean: true,
    syntax: Syntax::Flags,
};

#[test]
fn each_host_words_a_diagnostic_in_its_own_way() {
    let code = message!(
        "{code} lies far from all the other values, as a code for no value does; give `--missing {code}` to drop it, or `--missing none` to keep it",
        code = -9999
    );
    let error = Diagnostic::error(code).at(3);
    assert!(error.to_string().starts_with("line 3: -9999 lies far"));
    assert!(
        error
            .to_string()
            .ends_with("give --missing -9999 to drop it, or --missing none to keep it")
    );
    let python = error.text(Wording::default().with_syntax(Syntax::Keywords));
    assert!(
        python.starts_with("row 3: ")
            && python.ends_with("missing=-9999 to drop it, or missing='none' to keep it")
    );
    let korean = error.clone().about(FileName::StandardInput).text(KOREAN);
    assert!(
        korean.starts_with("표준 입력: 3번째 줄: -9999 값이") && korean.contains("--missing none"),
        "{korean}"
    );
    let hints = ["-9999", "none"].map(|value| Hint {
        option: "missing".into(),
        value: Some(value.into()),
    });
    assert_eq!(error.hints(), hints);
}

#[test]
fn users_text_is_never_taken_for_a_template() {
    let title = "a; `--top 3` {title}";
    let message = message!("there is no panel left for the title {title}", title);
    assert!(message.hints().is_empty());
    for wording in [KOREAN, Wording::default().with_syntax(Syntax::Keywords)] {
        assert!(message.text(wording).contains(title));
    }
    assert_eq!(
        Syntax::Flags.spell("missing", Some("it's <1")),
        r"--missing 'it'\''s <1'"
    );
    assert_eq!(Message::count(1024u32, "line").text(KOREAN), "1,024줄");
}

/// A template in the code, and the names of its arguments.
type Use = (String, BTreeSet<String>);

/// Each call of `message!`, `require!` or `Message::count` in some tokens, however deep.
fn find_uses(tokens: proc_macro2::TokenStream, uses: &mut Vec<Use>) {
    let mut before = String::new();
    for token in tokens {
        let proc_macro2::TokenTree::Group(group) = token else {
            before += &token.to_string();
            continue;
        };
        let skipped = if before.ends_with("message!") { 0 } else { 1 };
        if ["message!", "require!", "Message::count"]
            .iter()
            .any(|name| before.ends_with(name))
        {
            let items = syn::parse::Parser::parse2(
                Punctuated::<Expr, Token![,]>::parse_terminated,
                group.stream(),
            );
            uses.extend(use_of(items.into_iter().flatten().skip(skipped)));
        }
        find_uses(group.stream(), uses);
        before.clear();
    }
}

fn use_of(mut items: impl Iterator<Item = Expr>) -> Option<Use> {
    let Expr::Lit(ExprLit {
        lit: Lit::Str(template),
        ..
    }) = items.next()?
    else {
        return None;
    };
    Some((template.value(), items.filter_map(name_of).collect()))
}

fn name_of(argument: Expr) -> Option<String> {
    match argument {
        Expr::Assign(assignment) => name_of(*assignment.left),
        Expr::Path(name) => Some(name.path.get_ident()?.to_string()),
        _ => None,
    }
}

fn argument_names(template: &str) -> BTreeSet<String> {
    let mut names = BTreeSet::new();
    for piece in pieces(template) {
        match piece {
            Piece::Text(_) => {}
            Piece::Argument(name) => drop(names.insert(name.into())),
            Piece::Option { name, value } => names.extend(
                [name, value.unwrap_or("")]
                    .into_iter()
                    .flat_map(argument_names),
            ),
        }
    }
    names
}

fn options(template: &str) -> BTreeSet<Piece<'_>> {
    pieces(template)
        .into_iter()
        .filter(|piece| matches!(piece, Piece::Option { .. }))
        .collect()
}

#[test]
fn each_template_has_its_arguments_and_its_korean() {
    let mut uses = Vec::new();
    for folder in ["src", "python/src", "web/wasm/src"] {
        for entry in walkdir::WalkDir::new(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)) {
            let path = entry.unwrap().into_path();
            if path.extension().is_some_and(|extension| extension == "rs") {
                find_uses(
                    std::fs::read_to_string(path).unwrap().parse().unwrap(),
                    &mut uses,
                );
            }
        }
    }
    let mut faults = Vec::new();
    for (english, names) in &uses {
        let Some(korean) = korean::TEMPLATES.get(english.as_str()) else {
            faults.push(format!("no Korean: {english}"));
            continue;
        };
        let is_a_noun = names.is_empty() && korean.contains("{count}");
        if argument_names(english) != *names || (argument_names(korean) != *names && !is_a_noun) {
            faults.push(format!("other arguments: {english}"));
        }
        if options(english) != options(korean) {
            faults.push(format!("other options: {english}"));
        }
    }
    for &english in korean::TEMPLATES.keys() {
        let is_a_kind_of_failure =
            english.starts_with(char::is_uppercase) && !english.contains(' ');
        if !is_a_kind_of_failure && uses.iter().all(|(used, _)| used != english) {
            faults.push(format!("not used: {english}"));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[cfg(feature = "commands")]
#[test]
fn each_option_has_its_help_in_korean() {
    let english: BTreeSet<String> = ["dragon", "squares", "zorder", "points", "heatmap"]
        .into_iter()
        .flat_map(|command| crate::command::definitions(command, Wording::default()).unwrap())
        .map(|definition| definition.help)
        .collect();
    let translated: BTreeSet<String> = korean::HELP.keys().map(|&help| help.into()).collect();
    let unmatched: Vec<_> = english.symmetric_difference(&translated).collect();
    assert!(unmatched.is_empty(), "{unmatched:#?}");
}
