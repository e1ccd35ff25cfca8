//! Colours with the precision to be mixed: as they are stored, like every viewer does, or in linear light.

use super::{Pixel, straight};
use palette::{LinSrgb, Srgb};
use std::sync::LazyLock;

/// Premultiplied, with four bits more than a pixel has.
pub type Light = [i32; 4];
pub const FULL: i32 = 255 * 16;

pub trait Mixing: Copy {
    fn decode(self, channel: u8) -> i32;

    fn over(self, light: Light, under: Pixel) -> Pixel;

    #[inline(always)]
    fn over_all<const N: usize>(self, lights: &[Light; N], pixels: &mut [Pixel; N]) {
        pixels
            .iter_mut()
            .zip(lights)
            .for_each(|(pixel, &light)| *pixel = self.over(light, *pixel));
    }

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
        let mut pixels = [under];
        self.over_all(&[light], &mut pixels);
        pixels[0]
    }

    /// One loop over all the channels becomes vector code.
    #[inline(always)]
    fn over_all<const N: usize>(self, lights: &[Light; N], pixels: &mut [Pixel; N]) {
        let lights = lights.as_flattened();
        for (channel, under) in pixels.as_flattened_mut().iter_mut().enumerate() {
            let light = lights[channel];
            let opacity = lights[channel | 3];
            // 257 / 65536 is near enough to 1 / 255.
            *under = (((light << 16) + i32::from(*under) * 257 * (FULL - opacity) + (1 << 19))
                >> 20) as u8;
        }
    }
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
            self.encode[(light[channel] + ((self.decode(under[channel]) * kept + (1 << 15)) >> 16))
                as usize
                & 4095]
        };
        [mixed(0), mixed(1), mixed(2), 255]
    }
}
