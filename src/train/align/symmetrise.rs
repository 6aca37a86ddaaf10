//! One set of links from the choices of both directions (Koehn, Och and Marcu 2003).

use super::Link;

/// Keeps the links that both make, grows them by neighbours that either makes, and then adds those
/// between two words that still have none.
pub fn grow_diag_final_and(
    source_of_target: &[Option<usize>],
    target_of_source: &[Option<usize>],
) -> Vec<Link> {
    let link = |source: usize, target: usize| Link { source: source as u16, target: target as u16 };
    let of_targets = source_of_target.iter().enumerate().filter_map(|(at, &source)| Some(link(source?, at)));
    let of_sources = target_of_source.iter().enumerate().filter_map(|(at, &target)| Some(link(at, target?)));
    let is_sources_choice =
        |link: &Link| target_of_source[usize::from(link.source)] == Some(link.target.into());
    let (mut links, mut disputed): (Vec<_>, Vec<_>) = of_targets.partition(is_sources_choice);
    disputed.extend(of_sources.filter(|link| !links.contains(link)));

    let linked_ends = |links: &[Link], link: Link| {
        [
            links.iter().any(|kept| kept.source == link.source),
            links.iter().any(|kept| kept.target == link.target),
        ]
    };
    // The list is its own queue: each link, once added, is grown from in turn.
    let mut grown = 0;
    while let Some(&from) = links.get(grown) {
        for &link in &disputed {
            let is_neighbour =
                link.source.abs_diff(from.source) <= 1 && link.target.abs_diff(from.target) <= 1;
            if is_neighbour && linked_ends(&links, link).contains(&false) {
                links.push(link);
            }
        }
        grown += 1;
    }
    for link in disputed {
        if !linked_ends(&links, link).contains(&true) {
            links.push(link);
        }
    }
    links.sort_unstable();
    links
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_disputed_link_needs_a_neighbour_or_two_free_words() {
        let source_of_target = [Some(0), Some(0), None, Some(0), None, Some(3)];
        let target_of_source = [Some(0), None, None, None];
        let links = grow_diag_final_and(&source_of_target, &target_of_source);
        assert_eq!(links.iter().map(Link::to_string).collect::<Vec<_>>(), ["0-0", "0-1", "3-5"]);
    }
}
