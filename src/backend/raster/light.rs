//! Colours with the precision to be mixed: as they are stored, like every viewer does, or in linear light.

use super::{Pixel, straight};
use palette::{LinSrgb, Srgb};
use std::sync::LazyLock;
use wide::{bytemuck::cast, i16x8, u8x16, u16x8};

/// Premultiplied, with four bits more than a pixel has.
pub type Light = [i32; 4];
pub const FULL: i32 = 255 * 16;
/// Pixels are summed and mixed so many at a time. Going span by span would stumble on every short one.
pub const GROUP: usize = 8;

pub trait Mixing: Copy {
    fn decode(self, channel: u8) -> i32;

    fn over(self, light: Light, under: Pixel) -> Pixel;

    /// The arithmetic of [`over`](Self::over), for a group of pixels at once.
    fn over_all(self, lights: &[Light; GROUP], pixels: &mut [Pixel; GROUP]);

    fn light(self, color: Pixel) -> Light {
        let [red, green, blue, alpha] = straight(color);
        [red, green, blue, 255].map(|channel| self.decode(channel) * i32::from(alpha) / 255)
    }
}

#[derive(Clone, Copy)]
pub struct AsStored;

impl Mixing for AsStored {
    fn decode(self, channel: u8) -> i32 {
        i32::from(channel) * 16
    }

    #[inline(always)]
    fn over(self, light: Light, under: Pixel) -> Pixel {
        // 257 / 65536 is near enough to 1 / 255.
        let kept = 257 * (FULL - light[3]);
        std::array::from_fn(|channel| {
            let rest = (i32::from(under[channel]) * kept) >> 16;
            ((light[channel] + rest + 8) >> 4) as u8
        })
    }

    #[inline(always)]
    fn over_all(self, lights: &[Light; GROUP], pixels: &mut [Pixel; GROUP]) {
        let fours = lights.as_chunks::<4>().0.iter();
        for (&[a, b, c, d], pixels) in fours.zip(pixels.as_chunks_mut::<4>().0) {
            let under: u8x16 = cast(*pixels);
            let first = over_two([a, b], i16x8::from_u8x16_low(under));
            let second = over_two([c, d], i16x8::from_u8x16_high(under));
            *pixels = cast(u8x16::narrow_i16x8(first, second));
        }
    }
}

#[inline(always)]
fn over_two(lights: [Light; 2], under: i16x8) -> i16x8 {
    let (light, kept) = narrowed(lights);
    let under: u16x8 = cast(under * 257);
    let rest: i16x8 = cast(under.mul_keep_high(kept));
    (light + rest + 8) >> 4
}

/// Only for opaque backgrounds, since premultiplied pixels cannot be decoded.
pub struct Linear {
    decode: [i32; 256],
    encode: [u8; 4096],
}

pub static LINEAR: LazyLock<Linear> = LazyLock::new(|| Linear {
    decode: std::array::from_fn(|value| {
        (Srgb::new(value as u8, 0, 0).into_linear::<f64>().red * f64::from(FULL)).round() as i32
    }),
    encode: std::array::from_fn(|light| {
        Srgb::<u8>::from_linear(LinSrgb::new(light as f64 / f64::from(FULL), 0.0, 0.0)).red
    }),
});

impl Mixing for &Linear {
    #[inline(always)]
    fn decode(self, channel: u8) -> i32 {
        self.decode[usize::from(channel)]
    }

    #[inline(always)]
    fn over(self, light: Light, under: Pixel) -> Pixel {
        let kept = ((FULL - light[3]) * 16448) >> 10;
        let mixed = |channel: usize| {
            let rest = (self.decode(under[channel]) * kept + (1 << 15)) >> 16;
            self.encode[(light[channel] + rest) as usize % 4096]
        };
        [mixed(0), mixed(1), mixed(2), 255]
    }

    #[inline(always)]
    fn over_all(self, lights: &[Light; GROUP], pixels: &mut [Pixel; GROUP]) {
        // A pattern nearly always lies on a plain background, which is decoded once.
        if *pixels != [pixels[0]; GROUP] {
            for (pixel, &light) in pixels.iter_mut().zip(lights) {
                *pixel = self.over(light, *pixel);
            }
            return;
        }
        let under = pixels[0].map(|channel| self.decode(channel) as u16);
        let under: u16x8 = cast([under; 2]);
        let mut mixed = [[[0; 4]; 2]; GROUP / 2];
        for (mixed, &lights) in mixed.iter_mut().zip(lights.as_chunks().0) {
            *mixed = cast(linear_over_two(lights, under));
        }
        // Lookups are quicker from memory than from the vectors.
        let mixed: &[[[u16; 4]; 2]; GROUP / 2] = std::hint::black_box(&mixed);
        for (pixel, light) in pixels.iter_mut().zip(mixed.as_flattened()) {
            for channel in 0..3 {
                pixel[channel] = self.encode[usize::from(light[channel]) % 4096];
            }
            pixel[3] = 255;
        }
    }
}

#[inline(always)]
fn linear_over_two(lights: [Light; 2], under: u16x8) -> u16x8 {
    let (light, kept) = narrowed(lights);
    let kept: u16x8 = (kept << 4) + (kept >> 4);
    let doubled = (under + under).mul_keep_high(kept);
    cast::<_, u16x8>(light) + ((doubled + 1) >> 1)
}

/// Two lights as one vector, and how much each leaves of what is under it.
#[inline(always)]
fn narrowed(lights: [Light; 2]) -> (i16x8, u16x8) {
    let light = i16x8::from_i32x8_saturate(cast(lights));
    let [_, _, _, a, _, _, _, b] = light.to_array();
    let kept = i16x8::splat(FULL as i16) - i16x8::from([a, a, a, a, b, b, b, b]);
    (light, cast(kept))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::seeded::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(256))]

        #[test]
        fn a_group_is_mixed_as_each_of_its_pixels_is(
            colors in any::<[Pixel; GROUP]>(),
            mut under in any::<[Pixel; GROUP]>(),
            same in 1..=GROUP,
        ) {
            let first = under[0];
            under[..same].fill(first);
            check(AsStored, colors, under);
            check(&*LINEAR, colors, under);
        }
    }

    fn check(mixing: impl Mixing, colors: [Pixel; GROUP], under: [Pixel; GROUP]) {
        let lights = colors.map(|color| mixing.light(color));
        let mut mixed = under;
        mixing.over_all(&lights, &mut mixed);
        for pixel in 0..GROUP {
            assert_eq!(mixed[pixel], mixing.over(lights[pixel], under[pixel]));
        }
    }
}
