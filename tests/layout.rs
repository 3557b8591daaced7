//! Imports run one way: down the table of docs/architecture.md, and never from one solver to another.
#![cfg(not(target_arch = "wasm32"))]

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

const SOLVERS: [&str; 4] = ["cloth", "body", "water", "rigid"];

/// The name that a text starts with.
fn name(text: &str) -> &str {
    text.trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
}

/// The crate's modules, in the order in which the table's first column names them.
fn table() -> Vec<&'static str> {
    let rows = include_str!("../docs/architecture.md").lines().filter_map(|line| line.strip_prefix("| `"));
    rows.flat_map(|row| row.split('|').next().unwrap().split("src/").skip(1).map(name)).collect()
}

fn sources(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(entries) => entries.flat_map(|entry| sources(entry.unwrap().path())).collect(),
        Err(_) => Vec::from_iter(path.extension().is_some_and(|it| it == "rs").then_some(path)),
    }
}

/// The modules that follow `crate::` in some code, alone or in braces. Comments and unit tests may name any.
fn modules_named(code: &str) -> BTreeSet<String> {
    let lines = code.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code = lines.filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join(" ");
    let mut names = BTreeSet::new();
    for path in code.split("crate::").skip(1) {
        names.insert(name(path));
        let mut depth = 0;
        for (at, sign) in path.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (depth, sign) {
                (..=0, _) => break,
                (1, '{' | ',') => names.extend([name(&path[at + 1..])]),
                _ => {}
            }
        }
    }
    names.into_iter().filter(|it| !it.is_empty()).map(String::from).collect()
}

/// Lists the imports that `is_wrong` holds for, given the importing module and the imported one.
fn imports_that(is_wrong: impl Fn(&str, &str) -> bool) -> Vec<String> {
    let (root, mut found) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), Vec::new());
    // In the command line, `crate` is a crate of its own.
    for path in sources(root.clone()).into_iter().filter(|it| !it.starts_with(root.join("bin"))) {
        let file = path.strip_prefix(&root).unwrap().to_str().unwrap();
        let others = modules_named(&fs::read_to_string(&path).unwrap().replace('\r', ""));
        let wrong = others.iter().filter(|other| *other != name(file) && is_wrong(name(file), other));
        found.extend(wrong.map(|other| format!("src/{file} imports {other}")));
    }
    found.sort();
    found
}

#[test]
fn imports_point_down_the_table() {
    let table = table();
    let rank = |module: &str| {
        let rank = table.iter().position(|it| *it == module);
        rank.unwrap_or_else(|| panic!("the table of docs/architecture.md lacks src/{module}"))
    };
    let upward = imports_that(|from, to| rank(to) < rank(from));
    assert!(upward.is_empty(), "{upward:#?}");
}

#[test]
fn the_solvers_do_not_import_each_other() {
    let between = imports_that(|from, to| SOLVERS.contains(&from) && SOLVERS.contains(&to));
    assert!(between.is_empty(), "{between:#?}");
}

#[test]
fn imports_are_found_in_groups_and_in_expressions_but_not_in_comments() {
    let code = "use crate::{cloth::{a, b}, water};\n// crate::world\nfn f() { crate::rigid::g(c, d) }";
    assert_eq!(Vec::from_iter(modules_named(code)), ["cloth", "rigid", "water"]);
    assert!(!imports_that(|from, to| (from, to) == ("world", "cloth")).is_empty());
}
