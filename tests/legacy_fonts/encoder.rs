//! Types Unicode text in Kruti Dev as a typist would. It knows nothing of the font's table.

use std::sync::LazyLock;

use regex::{Captures, Regex};
use unicode_normalization::UnicodeNormalization;

/// Unicode with its keys. Earlier items are tried first.
static KEYS: LazyLock<Vec<(String, String)>> = LazyLock::new(|| {
    let halves = "क्ष{ त्तÙ ख[ घ? ण. थF ध/ भH श' ष\"".split(' ').map(last_is_key);
    let stroked = halves.flat_map(|(letter, key)| [(format!("{letter}्"), key.clone()), (letter, key + "k")]);
    let composed = "आ=vk ई=bZ ऐ=,s ओ=vks औ=vkS ऑ=vkW ो=ks ौ=kS ॉ=kW ॥=AA".split(' ');
    let composed = composed.filter_map(|item| item.split_once('=')).map(|(a, b)| (a.into(), b.into()));
    let single = "ज्ञK द्ध) द्य| द्व} द्दí ह्मã रु# रू: क्D ग्X च्P ज्T त्R न्U प्I ब्C म्E ल्Y व्O स्L \
        कd गx ङ³ चp छN जt झ> ञ¥ टV ठB डM ढ< तr दn नu पi फQ बc मe य; रj लy ळG वo सl हg अv इb उm ऊÅ ऋ_ ए, \
        ाk ीh ुq ूw ृ` ेs ैS ॅW ंa ँ¡ ः% ़+ ्~ ।A ,] .- ;( ?\\ -& /@ (¼ )½ ‘^ ’* “Þ ”ß ॰ñ ऽ· \
        ०å १ƒ २„ ३… ४† ५‡ ६ˆ ७‰ ८Š ९‹";
    stroked.chain(composed).chain(single.split(' ').map(last_is_key)).collect()
});

fn last_is_key(item: &str) -> (String, String) {
    let (text, key) = item.split_at(item.floor_char_boundary(item.len() - 1));
    (text.into(), key.into())
}

pub fn encode(text: &str) -> String {
    static SYLLABLE: LazyLock<Regex> =
        LazyLock::new(|| Regex::new("(र्)?((?:[क-ह]़?्)*[क-ह]़?)(?:(ि)|([ा-ौ]))?([ँं]?)|(?s:.)").unwrap());
    let text: String = text.nfd().collect();
    let typed = SYLLABLE.replace_all(&text, |found: &Captures| {
        let Some(cluster) = found.get(2).map(|cluster| cluster.as_str()) else { return keys(&found[0]) };
        let key_for = |group, key| if found.get(group).is_some() { key } else { "" };
        let vowel = found.get(4).map_or("", |vowel| vowel.as_str());
        let body = match cluster.strip_suffix("्र") {
            Some(rest) => keys(rest) + "z" + &keys(vowel),
            None => keys(&format!("{cluster}{vowel}")),
        };
        [key_for(3, "f"), &body, key_for(1, "Z"), &keys(&found[5])].concat()
    });
    typed.into_owned()
}

fn keys(mut text: &str) -> String {
    let mut typed = String::new();
    while let Some(first) = text.chars().next() {
        let own = (first.to_string(), first.to_string());
        let (unicode, keys) = KEYS.iter().find(|(unicode, _)| text.starts_with(unicode)).unwrap_or(&own);
        typed += keys;
        text = &text[unicode.len()..];
    }
    typed
}
