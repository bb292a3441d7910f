//! A vector that costs nothing to clone.
//!
//! A trial shot plays in a clone of the world, and changes a few blocks out of thousands. Clones
//! share their pages, and a write copies only the page that it falls on.

use std::sync::Arc;

const PAGE_LENGTH: usize = 64;

#[derive(Clone, Debug)]
pub struct Paged<T> {
    pages: Arc<Vec<Arc<Vec<T>>>>,
}

impl<T: Clone> Paged<T> {
    pub fn len(&self) -> usize {
        self.pages
            .last()
            .map_or(0, |last| (self.pages.len() - 1) * PAGE_LENGTH + last.len())
    }

    pub fn get(&self, index: usize) -> Option<&T> {
        self.pages
            .get(index / PAGE_LENGTH)?
            .get(index % PAGE_LENGTH)
    }

    pub fn get_mut(&mut self, index: usize) -> Option<&mut T> {
        let page = Arc::make_mut(&mut self.pages).get_mut(index / PAGE_LENGTH)?;
        Arc::make_mut(page).get_mut(index % PAGE_LENGTH)
    }

    pub fn push(&mut self, value: T) {
        let pages = Arc::make_mut(&mut self.pages);
        match pages.last_mut().filter(|last| last.len() < PAGE_LENGTH) {
            Some(last) => Arc::make_mut(last).push(value),
            None => pages.push(Arc::new(vec![value])),
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.pages.iter().flat_map(|page| page.iter())
    }
}

impl<T: Clone> FromIterator<T> for Paged<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        let mut paged = Paged {
            pages: Arc::default(),
        };
        values.into_iter().for_each(|value| paged.push(value));
        paged
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_to_a_clone_copies_one_page_and_spares_the_original() {
        let original: Paged<usize> = (0..20_000).collect();
        let mut clone = original.clone();
        *clone.get_mut(12_345).unwrap() = 0;
        assert_eq!(
            (original.get(12_345), clone.get(12_345), clone.len()),
            (Some(&12_345), Some(&0), 20_000)
        );
        let pairs = original.pages.iter().zip(clone.pages.iter());
        assert_eq!(
            pairs
                .filter(|(one, other)| !Arc::ptr_eq(one, other))
                .count(),
            1
        );
    }
}
