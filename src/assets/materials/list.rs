//! materials.txt: pairs of a texture's name and a material's index, in any line layout.

use std::collections::BTreeMap;
use std::iter::Peekable;

use super::Materials;
use crate::assets::name;
use crate::assets::problem::{MAX_PROBLEMS, Place, Problem};
use crate::sim::MaterialIndex;

#[derive(Default)]
pub struct MaterialList {
    pub entries: BTreeMap<String, MaterialIndex>,
    pub problems: Vec<Problem>,
}

#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: usize,
    is_quoted: bool,
}

impl Word<'_> {
    /// Whether it is meant as an index, be it a good one or not.
    fn is_number(&self) -> bool {
        let is_numeric = |character: char| character.is_ascii_digit() || "+-.,".contains(character);
        self.text.chars().all(is_numeric) && self.text.contains(|c: char| c.is_ascii_digit())
    }
}

pub fn parse(text: &str, place: &Place, materials: &Materials) -> MaterialList {
    let mut list = MaterialList::default();
    let mut words = Vec::new();
    for (index, line) in text.lines().enumerate() {
        if !split_line(line, index + 1, &mut words) && list.problems.len() < MAX_PROBLEMS {
            let problem = place
                .at_line(index + 1)
                .error("a quote is not closed; close it");
            list.problems.push(problem);
        }
    }
    let mut words = words.into_iter().peekable();
    while let Some(texture) = words.next()
        && list.problems.len() < MAX_PROBLEMS
    {
        match read_index(texture, &mut words, materials) {
            Err((line, message)) => list.problems.push(place.at_line(line).error(message)),
            Ok(index) => {
                let earlier = list.entries.insert(name::bare(texture.text), index);
                if let Some(MaterialIndex(earlier)) = earlier.filter(|earlier| *earlier != index) {
                    list.problems
                        .push(place.at_line(texture.line).warning(format!(
                        "`{}` was given {earlier} above, and this line wins; remove one of them",
                        texture.text
                    )));
                }
            }
        }
    }
    list
}

/// Returns false, and adds no words, if a quote is left open.
fn split_line<'a>(mut rest: &'a str, line: usize, words: &mut Vec<Word<'a>>) -> bool {
    const OPENING_QUOTES: [char; 5] = ['"', '\'', '“', '„', '‘'];
    let count_before = words.len();
    loop {
        rest = rest.trim_start();
        let (text, after, is_quoted) = match rest.chars().next() {
            None | Some('#') => return true,
            Some(quote) if OPENING_QUOTES.contains(&quote) => {
                let closing: &[char] = match quote {
                    '\'' | '‘' => &['\'', '’'],
                    _ => &['"', '”', '“'],
                };
                let Some((text, after)) = rest[quote.len_utf8()..].split_once(closing) else {
                    words.truncate(count_before);
                    return false;
                };
                (text, after, true)
            }
            Some(_) => {
                let end = rest.find(|next: char| next.is_whitespace() || next == '#');
                let (text, after) = rest.split_at(end.unwrap_or(rest.len()));
                (text, after, false)
            }
        };
        words.push(Word {
            text,
            line,
            is_quoted,
        });
        rest = after;
    }
}

/// Takes the index that follows a texture's name. After a mistake, it takes as many words as
/// leave the next pair whole, and gives the line and the advice.
fn read_index<'a>(
    texture: Word,
    words: &mut Peekable<impl Iterator<Item = Word<'a>>>,
    materials: &Materials,
) -> Result<MaterialIndex, (usize, String)> {
    let name = texture.text;
    let has_separator = !texture.is_quoted && name.contains([',', ';', '=']) || name.ends_with(':');
    let Some(number) = words.next_if(Word::is_number) else {
        let mut stray = vec![name];
        while let Some(word) = words.next_if(|word| word.line == texture.line) {
            stray.push(word.text);
            if word.is_number() {
                break;
            }
        }
        return Err((texture.line, advice(&stray, has_separator, materials)));
    };
    if has_separator || name::bare(name).is_empty() {
        return Err((texture.line, advice(&[name], has_separator, materials)));
    }
    let index = number.text.parse().ok().map(MaterialIndex);
    index
        .filter(|index| materials.contains(*index))
        .ok_or_else(|| {
            let message = format!(
                "`{name}` is given material {}, which does not exist; use one of {}",
                number.text,
                materials.choices()
            );
            (number.line, message)
        })
}

fn advice(words: &[&str], has_separator: bool, materials: &Materials) -> String {
    let name = words[0];
    match words[1..] {
        _ if has_separator || words.contains(&"=") => format!(
            "`{}`: put only a space between a name and its index, as in `floor 3`",
            words.join(" ")
        ),
        [word, ..] if let Some(material) = materials.named(word) => format!(
            "`{name}` needs an index, not a name; for {word}, write `{name} {}`",
            material.index.0
        ),
        [] => format!("`{name}` has no material index; write one after it, as in `{name} 1`"),
        [word, ..] => format!(
            "`{name}` is followed by `{word}` and not by a material index; \
             quote a name that has spaces, and start a comment with #"
        ),
    }
}
