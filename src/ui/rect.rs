//! Rectangles, and the cuts that layouts are made of.

use glam::{IVec2, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new(x: i32, y: i32, width: i32, height: i32) -> Self {
        Self {
            x,
            y,
            width,
            height,
        }
    }

    pub fn around(centre: IVec2, width: i32, height: i32) -> Self {
        Self::new(centre.x - width / 2, centre.y - height / 2, width, height)
    }

    /// The first column to the right of it.
    pub fn end_x(self) -> i32 {
        self.x + self.width
    }

    /// The first row below it.
    pub fn end_y(self) -> i32 {
        self.y + self.height
    }

    /// The top left one.
    pub fn corner(self) -> IVec2 {
        IVec2::new(self.x, self.y)
    }

    pub fn centre(self) -> IVec2 {
        IVec2::new(self.x + self.width / 2, self.y + self.height / 2)
    }

    pub fn contains(self, point: Vec2) -> bool {
        let point = point.floor().as_ivec2();
        (self.x..self.end_x()).contains(&point.x) && (self.y..self.end_y()).contains(&point.y)
    }

    /// The part of it within `other`, which may have no width or no height.
    pub fn clipped(self, other: Rect) -> Self {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.end_x().min(other.end_x()).saturating_sub(x);
        let height = self.end_y().min(other.end_y()).saturating_sub(y);
        Self::new(x, y, width.max(0), height.max(0))
    }

    /// The smallest rectangle that holds both.
    pub fn union(self, other: Rect) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let (end_x, end_y) = (
            self.end_x().max(other.end_x()),
            self.end_y().max(other.end_y()),
        );
        Self::new(x, y, end_x - x, end_y - y)
    }

    pub fn shared_area(self, other: Rect) -> i32 {
        let shared = self.clipped(other);
        shared.width * shared.height
    }

    pub fn inset(self, across: i32, down: i32) -> Self {
        let (width, height) = (self.width - 2 * across, self.height - 2 * down);
        Self::new(self.x + across, self.y + down, width, height)
    }

    pub fn moved(self, across: i32, down: i32) -> Self {
        Self::new(self.x + across, self.y + down, self.width, self.height)
    }

    pub fn scaled(self, by: i32) -> Self {
        Self::new(self.x * by, self.y * by, self.width * by, self.height * by)
    }

    /// A rectangle in the middle of this one, of the given size or as much of it as fits.
    pub fn middle(self, width: i32, height: i32) -> Self {
        Self::around(
            self.centre(),
            width.min(self.width),
            height.min(self.height),
        )
    }

    pub fn top(self, height: i32) -> Self {
        Self { height, ..self }
    }

    pub fn bottom(self, height: i32) -> Self {
        Self::new(self.x, self.end_y() - height, self.width, height)
    }

    pub fn left(self, width: i32) -> Self {
        Self { width, ..self }
    }

    pub fn right(self, width: i32) -> Self {
        Self::new(self.end_x() - width, self.y, width, self.height)
    }

    /// Takes a strip off the top, and leaves the rest.
    pub fn cut_top(&mut self, height: i32) -> Self {
        let strip = self.top(height);
        *self = self.bottom(self.height - height);
        strip
    }

    pub fn cut_bottom(&mut self, height: i32) -> Self {
        let strip = self.bottom(height);
        self.height -= height;
        strip
    }

    pub fn cut_left(&mut self, width: i32) -> Self {
        let strip = self.left(width);
        *self = self.right(self.width - width);
        strip
    }

    pub fn cut_right(&mut self, width: i32) -> Self {
        let strip = self.right(width);
        self.width -= width;
        strip
    }
}
