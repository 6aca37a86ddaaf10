//! Glyph pictures, drawn at the screen's resolution and packed into textures.

use std::collections::hash_map::Entry;

use egui::{
    Color32, ColorImage, Context, Pos2, Rect, TextureHandle, TextureId, TextureOptions, Vec2,
    epaint::TextOptions, pos2, util::hash, vec2,
};
use rustc_hash::FxHashMap;
use swash::{
    FontRef,
    scale::{
        Render, ScaleContext, Source, StrikeWith,
        image::{Content, Image},
        outline::Outline,
    },
    zeno::{Mask, Origin, Vector},
};

use super::shaper::Face;

const PAGE_SIDE: usize = 1024;
/// Beyond this many pages, those that the last pass did not use are freed.
const PAGES_KEPT: usize = 4;
/// Positions within a pixel, on each axis: joined letters only meet if placed this finely.
const SUBPIXELS: i32 = 4;
/// How far imitation bold thickens an outline, in ems.
const EMBOLDENING: f32 = 0.02;

/// Everything about a glyph's picture that a whole layout shares.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pixels_per_em: f32,
    options: TextOptions,
    key: u64,
}

impl Look {
    /// The options carry the theme's coverage curve: light text on dark needs heavier edges.
    pub fn new(pixels_per_em: f32, options: TextOptions) -> Self {
        let gamma = options.color_transfer_function.to_gamma();
        Self {
            pixels_per_em,
            options,
            key: hash((pixels_per_em.to_bits(), gamma.to_bits(), options.font_hinting)),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Sprite {
    pub texture: TextureId,
    pub uv: Rect,
    pub pixels: Rect,
    /// It has colours of its own, as an emoji may.
    pub colored: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    face: u64,
    look: u64,
    glyph: u16,
    subpixel: [i32; 2],
}

#[derive(Default)]
pub(super) struct Atlas {
    scaler: ScaleContext,
    pages: Vec<Page>,
    /// `None` for a glyph with no ink.
    sprites: FxHashMap<Key, Option<Sprite>>,
    /// Hinting a glyph costs far more than drawing it at each place within a pixel.
    outlines: FxHashMap<Key, Outline>,
    pass: u64,
}

impl Atlas {
    /// Pages are only freed here, before any mesh of the new pass can refer to them.
    pub fn begin_pass(&mut self, pass: u64) {
        let last_pass = std::mem::replace(&mut self.pass, pass);
        let stale = |page: &Page| page.last_used != last_pass;
        if pass != last_pass && self.pages.len() > PAGES_KEPT && self.pages.iter().any(stale) {
            self.pages.retain(|page| !stale(page));
            self.outlines.clear();
            let kept = |sprite: Sprite| self.pages.iter().any(|page| page.texture.id() == sprite.texture);
            self.sprites.retain(|_, sprite| sprite.is_some_and(kept));
        }
    }

    /// The picture of a glyph whose origin is at `pixel`, placed on whole pixels.
    pub fn sprite(
        &mut self,
        ctx: &Context,
        face: &Face,
        glyph: u16,
        look: Look,
        pixel: Pos2,
    ) -> Option<Sprite> {
        let steps = [pixel.x, pixel.y].map(|axis| (axis * SUBPIXELS as f32).round() as i32);
        let whole = steps.map(|steps| steps.div_euclid(SUBPIXELS) as f32);
        let subpixel = steps.map(|steps| steps.rem_euclid(SUBPIXELS));
        let key = Key { face: face.key, look: look.key, glyph, subpixel };
        let sprite = match self.sprites.get(&key) {
            Some(&sprite) => sprite,
            None => {
                let sprite = self.draw(face, &key, look).and_then(|image| self.store(ctx, &image, look));
                self.sprites.insert(key, sprite);
                sprite
            }
        }?;
        self.pages.iter_mut().find(|page| page.texture.id() == sprite.texture)?.last_used = self.pass;
        Some(Sprite { pixels: sprite.pixels.translate(whole.into()), ..sprite })
    }

    fn draw(&mut self, face: &Face, key: &Key, look: Look) -> Option<Image> {
        let [right, down] = key.subpixel.map(|steps| steps as f32 / SUBPIXELS as f32);
        let offset = Vector::new(right, -down);
        let outline = match self.outlines.entry(Key { subpixel: [0; 2], ..*key }) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let font = FontRef::from_index(face.font.data.as_ref(), face.font.index as usize)?;
                let mut scaler =
                    (self.scaler.builder_with_id(font, [face.font.data.id(), face.font.index.into()]))
                        .size(look.pixels_per_em)
                        .hint(look.options.font_hinting)
                        .normalized_coords(&face.variations)
                        .build();
                let colored = [Source::ColorOutline(0), Source::ColorBitmap(StrikeWith::BestFit)];
                if let Some(image) = Render::new(&colored).offset(offset).render(&mut scaler, key.glyph) {
                    return Some(image);
                }
                let outline = place.insert(scaler.scale_outline(key.glyph)?);
                if face.embolden {
                    outline.embolden(EMBOLDENING * look.pixels_per_em, EMBOLDENING * look.pixels_per_em);
                }
                outline
            }
        };
        let mut image = Image::new();
        image.placement = Mask::new(outline.path())
            .origin(Origin::BottomLeft)
            .offset(offset)
            .render_offset(offset)
            .inspect(|format, width, height| image.data.resize(format.buffer_size(width, height), 0))
            .render_into(&mut image.data, None);
        Some(image)
    }

    fn store(&mut self, ctx: &Context, image: &Image, look: Look) -> Option<Sprite> {
        let size = [image.placement.width as usize, image.placement.height as usize];
        if size.iter().any(|side| !(1..PAGE_SIDE).contains(side)) {
            return None;
        }
        let colored = image.content != Content::Mask;
        let picture = if colored {
            ColorImage::from_rgba_unmultiplied(size, &image.data)
        } else {
            let curve = look.options.color_transfer_function;
            let ink = |&coverage: &u8| curve.color_from_coverage(f32::from(coverage) / 255.0);
            ColorImage::new(size, image.data.iter().map(ink).collect())
        };
        let corner = self.pages.last_mut().and_then(|page| page.allocate(size)).or_else(|| {
            self.pages.push(Page::new(ctx));
            self.pages.last_mut()?.allocate(size)
        })?;
        let texture = &mut self.pages.last_mut()?.texture;
        texture.set_partial(corner, picture, TextureOptions::LINEAR);

        let extent = Vec2::from(size.map(|side| side as f32));
        let bearing = vec2(image.placement.left as f32, -image.placement.top as f32);
        Some(Sprite {
            texture: texture.id(),
            uv: Rect::from_min_size(pos2(corner[0] as f32, corner[1] as f32), extent) / PAGE_SIDE as f32,
            pixels: Rect::from_min_size(bearing.to_pos2(), extent),
            colored,
        })
    }
}

/// A texture filled shelf by shelf.
struct Page {
    texture: TextureHandle,
    shelf_top: usize,
    shelf_bottom: usize,
    shelf_used: usize,
    last_used: u64,
}

impl Page {
    fn new(ctx: &Context) -> Self {
        let blank = ColorImage::filled([PAGE_SIDE; 2], Color32::TRANSPARENT);
        let texture = ctx.load_texture("glyphs", blank, TextureOptions::LINEAR);
        Self { texture, shelf_top: 0, shelf_bottom: 0, shelf_used: 0, last_used: 0 }
    }

    fn allocate(&mut self, size: [usize; 2]) -> Option<[usize; 2]> {
        // A blank pixel keeps neighbours from bleeding in.
        let [width, height] = size.map(|side| side + 1);
        if self.shelf_used + width > PAGE_SIDE {
            self.shelf_top = self.shelf_bottom;
            self.shelf_used = 0;
        }
        if self.shelf_top + height > PAGE_SIDE {
            return None;
        }
        let corner = [self.shelf_used, self.shelf_top];
        self.shelf_used += width;
        self.shelf_bottom = self.shelf_bottom.max(self.shelf_top + height);
        Some(corner)
    }
}
