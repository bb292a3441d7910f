//! Each edit changes the bytes that a person would have changed, and no others.

use super::*;

#[track_caller]
fn check(before: &str, edit: Edit, after: &str) {
    for end in ["\n", "\r\n", "\r"] {
        let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', end));
        // A file of one line does not say how it ends them.
        if end == "\n" || before.contains('\n') {
            let mut document = Document::new(saved(before)).unwrap();
            document.apply(std::slice::from_ref(&edit)).unwrap();
            assert_eq!(document.text(), saved(after));
        }
    }
}

fn at(x: f32) -> Value {
    Value::table([("at", x.into())])
}

fn remove(path: &str) -> Edit {
    Edit::Remove(path.into())
}

#[test]
fn only_the_numbers_that_differ_are_written() {
    let moved = Edit::set("tank", Vec3::new(1.0, 2.5, 3.0));
    check(
        "TANK=[ 1.00,0x2 ,\n+3 ] # mine\n",
        moved.clone(),
        "TANK=[ 1.00,2.5 ,\n+3 ] # mine\n",
    );
    check(
        "tank = '1 2 3'  # quoted\n",
        moved,
        "tank = [1, 2.5, 3]  # quoted\n",
    );
}

#[test]
fn a_new_key_joins_its_table_in_whatever_form_that_has() {
    let hits = |path| Edit::set(path, 2.0);
    check(
        "a = 1 # one\n\n[t]\nb = 1\n",
        hits("c"),
        "a = 1 # one\nc = 2\n\n[t]\nb = 1\n",
    );
    check("[t]\nb = 1\n", hits("c"), "c = 2\n[t]\nb = 1\n");
    check(
        "[t] # empty\n[u]\n",
        hits("t.c"),
        "[t] # empty\nc = 2\n[u]\n",
    );
    check("[t]\n  b = 1", hits("t.c"), "[t]\n  b = 1\n  c = 2");
    check("t = {b=1}\n", hits("t.c"), "t = {b=1, c = 2}\n");
    check("t.b = 1\nu = 1\n", hits("t.c"), "t.b = 1\nu = 1\nt.c = 2\n");
    check(
        "[[T.u]]\nb = 1\n",
        hits("t.c"),
        "[[T.u]]\nb = 1\n\n[T]\nc = 2\n",
    );
    check("a = 1\n\u{1a}", hits("t.c"), "a = 1\nt = { c = 2 }\n\u{1a}");
}

#[test]
fn a_new_item_is_laid_out_like_the_last() {
    let append = || Edit::Append("l".into(), at(9.0));
    check(
        "l = [{ at = 1 }]\n",
        append(),
        "l = [{ at = 1 }, { at = 9 }]\n",
    );
    check(
        "l = [\n\t{ at = 1 }, # a\n]\n",
        append(),
        "l = [\n\t{ at = 1 }, # a\n\t{ at = 9 },\n]\n",
    );
    check(
        "l = [\n  { at = 1 } # a\n]\n",
        append(),
        "l = [\n  { at = 1 }, # a\n  { at = 9 }\n]\n",
    );
    check(
        "[[L]]\nat = 1\n\n# next\n[t]\n",
        append(),
        "[[L]]\nat = 1\n\n[[L]]\nat = 9\n\n# next\n[t]\n",
    );
    check("a = 1\n", append(), "a = 1\nl = [\n    { at = 9 },\n]\n");
}

#[test]
fn a_removal_takes_its_comma_and_its_line_but_no_comment() {
    check("l = [1, 2, 3]\n", remove("l.1"), "l = [1, 3]\n");
    check("l = [1, 2, 3]\n", remove("l.2"), "l = [1, 2]\n");
    check(
        "l = [\n  # a\n  1,\n  2, # b\n]\n",
        remove("l.0"),
        "l = [\n  # a\n  2, # b\n]\n",
    );
    check(
        "l = [\n  1,\n  2, # b\n]\n",
        remove("l.1"),
        "l = [\n  1,\n  # b\n]\n",
    );
    check(
        "t = { a = 1, b.c = 2, b.d = 3 }\n",
        remove("t.b"),
        "t = { a = 1 }\n",
    );
    check(
        "[[l]]\n# why\na = 1\n[[l]]\na = 2\n",
        remove("l.0"),
        "# why\n[[l]]\na = 2\n",
    );
}

#[test]
fn a_map_keeps_its_quotes_and_the_rows_that_are_not_painted() {
    let map = Edit::set("map", "###  \n#k#\n###\n");
    check(
        "map = '''\n###  \n#.#\n###\n'''\n",
        map,
        "map = '''\n###  \n#k#\n###\n'''\n",
    );
}

#[test]
fn any_title_stays_text() {
    for title in ["\"\\", "a\nb = 1", "'''", "\u{1b}[2J\u{feff}", "山田 🙂"] {
        for (text, is_ascii) in [
            ("title = 'a'", false),
            ("title = '''\na'''", false),
            ("", true),
        ] {
            let mut document = Document::new(text).unwrap();
            document.keep_to_ascii(is_ascii);
            document.apply(&[Edit::set("title", title)]).unwrap();
            let read: toml::Table = toml::from_str(document.text()).unwrap();
            assert_eq!((read.len(), read["title"].as_str()), (1, Some(title)));
            assert!(!is_ascii || document.text().is_ascii());
        }
    }
}

#[test]
fn edits_that_cannot_all_be_made_change_nothing() {
    let mut document = Document::new("a = 1\n").unwrap();
    let edits = [Edit::set("b", 2.0), Edit::Append("a".into(), at(1.0))];
    assert_eq!(
        document.apply(&edits).unwrap_err().to_string(),
        "`a` is not a list"
    );
    assert!(document.text() == "a = 1\n" && !document.can_undo());
}
