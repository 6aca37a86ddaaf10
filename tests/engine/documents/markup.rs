//! HTML and Markdown.

use super::*;

#[test]
fn html_gives_whole_words_and_keeps_its_markup() {
    let page = "<P Class=a>\n  The caf&eacute; is\n  <a href='/x'>open</a>.\n</P><p><b>Run <code>ls &amp;</code> now.</b>\
                <script>if (a<b) go()</script><span translate=no>Acme</span><pre>keep  this</pre>";
    let document = open("a.html", page, &HINDI);
    assert_eq!(sources(&document), ["The café is <1>open</1>.", "Run <1/> now."]);
    assert_eq!(document.tag_label(0, 1), Some("<a href='/x'>"));
    let expected = page
        .replace("The caf&eacute; is\n  <a href='/x'>open</a>.", "<a href='/x'>a</a> &lt;i&gt; &amp; b")
        .replace("Run <code>ls &amp;</code> now.", "<code>ls &amp;</code> c");
    assert_eq!(written(&document, &["<1>a</1> <i> & b", "<1/> c"]), expected);
}

#[test]
fn html_attributes_that_people_read_are_translated_inside_moved_tags() {
    let document = open("a.html", "<p>See <img alt=cat src=\"c.png\" title='A &amp; B'/> here.</p>", &HINDI);
    assert_eq!(sources(&document), ["cat", "A & B", "See <1/> here."]);
    let out = written(&document, &["x\" onload=\"y", "z", "<1/> a"]);
    assert_eq!(out, r#"<p><img alt="x&quot; onload=&quot;y" src="c.png" title="z"/> a</p>"#);
}

#[test]
fn a_page_declares_its_new_encoding_language_and_direction() {
    let page =
        b"<html lang=en><head><meta http-equiv=Content-Type content='text/html; charset=windows-1252'>\
                 </head><body><p dir=ltr>Caf\xe9</p><p lang=fr>1</p>";
    let document = open("a.htm", page, &URDU);
    assert_eq!(sources(&document), ["Café"]);
    let out = written(&document, &["کیفے"]);
    for wanted in
        [r#"<html dir="rtl" lang="ur">"#, "charset=UTF-8'", r#"<p dir="rtl">کیفے</p>"#, "<p lang=fr>"]
    {
        assert_has(&out, wanted);
    }
    assert_eq!(
        written(&open("a.html", "<p>A</p>\n", &URDU), &["ب"]),
        "<div lang=\"ur\" dir=\"rtl\"><p>ب</p></div>\n"
    );
}

#[test]
fn a_link_across_sentences_is_written_once_and_lost_tags_are_made_good() {
    let document = open("a.html", "<p>Go <a id=x>now. Come</a> <b>back</b> <img> soon.</p>", &HINDI);
    assert_eq!(sources(&document), ["Go <1>now.</1>", "<1>Come</1> <2>back</2> <3/> soon."]);
    assert_eq!(written(&document, &["<1>a</1> b.", "c <1>d</1><9/>."]), "<p><a id=x>a b. c d</a>. <img></p>");
}

#[test]
fn markdown_keeps_its_structure_code_and_addresses() {
    let text = "---\ntitle: Kept\n---\n# Hello {#top}\n\n> - A *big*\n>   [dog](/d \"T\") ran `x`.[^1]\n\n\
                | Name |\n|---|\n| \\*Cat |\n\n```\nlet kept;\n```\n\nSee [home] or <http://a.b>.\n\n\
                <div>\nInner <b>text</b>\n</div>\n\n[home]: /\n[^1]: Note.\n";
    let document = open("a.md", text, &HINDI);
    let expected = [
        "Hello",
        "A <1>big</1> <2>dog</2> ran <3/>.",
        "Name",
        "*Cat",
        "See <1>home</1> or <2/>.",
        "Inner <1>text</1>",
        "Note.",
        "T",
    ];
    assert_eq!(sources(&document), expected);
    let out = written(
        &document,
        &["a", "<3/> <2>b</2><1> c </1>d.", "e|f", "g", "1. <2/> <1>h</1>", "<1>*</1>", "[i]_", ""],
    );
    let expected = "---\ntitle: Kept\n---\n# a {#top}\n\n> - `x` [b](/d \"T\") *c* d.[^1]\n\n\
                    | e\\|f |\n|---|\n| g |\n\n```\nlet kept;\n```\n\n1\\. <http://a.b> [h][home]\n\n\
                    <div>\n<b>*</b>\n</div>\n\n[home]: /\n[^1]: \\[i\\]\\_\n";
    assert_eq!(out, expected);
}

#[test]
fn markdown_titles_follow_all_other_text_and_move_with_their_links() {
    let text = "[c]: /c\n  (Cat &amp; dog)\n\nSee ![a pet](p.png 'It\\'s \"big\"' ) or [this][c].\n\nEnd\n";
    let document = open("a.md", text, &HINDI);
    assert_eq!(sources(&document), ["See <1>a pet</1> or <2>this</2>.", "End", "Cat & dog", "It's \"big\""]);
    let out = written(&document, &["<2>a</2> <1>b</1>", "", "c) &amp;", "\"d\"\\"]);
    assert_eq!(out, "[c]: /c\n  \"c) \\&amp;\"\n\n[a][c] ![b](p.png \"\\\"d\\\"\\\\\" )\n\nEnd\n");
    assert_eq!(sources(&open("b.md", out, &HINDI))[2..], ["c) &amp;", "\"d\"\\"]);
}

#[test]
fn markdown_may_end_its_lines_in_any_way() {
    for end in ["\n", "\r\n", "\r"] {
        let document = open("a.md", "# A\n\nB\nc  \nD\n".replace('\n', end), &HINDI);
        assert_eq!(sources(&document), ["A", "B c", "D"]);
        assert_eq!(written(&document, &["x", "y", "z"]), "# x\n\ny  \nz\n".replace('\n', end));
    }
}

#[test]
fn right_to_left_markdown_leaves_its_code_left_to_right() {
    let out = written(&open("a.md", "Hi\n\n    code\n", &URDU), &["ب"]);
    assert_eq!(
        out,
        "<div lang=\"ur\" dir=\"rtl\">\n\nب\n\n<div dir=\"ltr\">\n\n    code\n\n</div>\n\n</div>\n"
    );
}
