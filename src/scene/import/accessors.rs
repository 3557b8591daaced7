//! The numbers in a glTF file's buffers. Every index and range is checked here, since the readers of the `gltf`
//! crate panic on a damaged file.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell};

use base64::Engine;
use gltf::json::accessor::{ComponentType, GenericComponentType, IndexComponentType};
use gltf::json::validation::Checked::Valid;
use gltf::json::{Accessor, Index, Root, buffer};

use super::{Beside, refusal};
use crate::scene::SceneError;
use crate::scene::error::quote;
use crate::scene::limits::{MESH_FILE_BYTES, MESH_TRIANGLES};

/// The most numbers that are read in all. Nodes can use one accessor any number of times.
const MOST_NUMBERS: u64 = 40_000_000;

pub struct Accessors<'a> {
    root: &'a Root,
    /// A .glb's own buffer.
    embedded: Option<&'a [u8]>,
    beside: Beside<'a>,
    /// Loaded when first used.
    buffers: Vec<OnceCell<Cow<'a, [u8]>>>,
    bytes_loaded: Cell<usize>,
    numbers_read: Cell<u64>,
}

/// An item of one of the file's lists.
pub fn item<'a, T>(list: &'a [T], name: &str, index: usize) -> Result<&'a T, SceneError> {
    list.get(index)
        .ok_or_else(|| refusal(format!("{name}[{index}]"), format!("the file has only {}", list.len())))
}

impl<'a> Accessors<'a> {
    pub fn new(root: &'a Root, embedded: Option<&'a [u8]>, beside: Beside<'a>) -> Self {
        let buffers = vec![OnceCell::new(); root.buffers.len()];
        Self { root, embedded, beside, buffers, bytes_loaded: Cell::new(0), numbers_read: Cell::new(0) }
    }

    /// Counts work towards the limit.
    pub fn spend(&self, numbers: u64, place: &str) -> Result<(), SceneError> {
        self.numbers_read.set(self.numbers_read.get().saturating_add(numbers));
        if self.numbers_read.get() > MOST_NUMBERS {
            return Err(refusal(
                place,
                format!("the model uses more than {MOST_NUMBERS} numbers; simplify it"),
            ));
        }
        Ok(())
    }

    /// All its numbers in a row. Each of its elements has to have `width` of them.
    pub fn read(&self, index: Index<Accessor>, width: usize) -> Result<Vec<f64>, SceneError> {
        let accessor = item(&self.root.accessors, "accessors", index.value())?;
        let place = format!("accessors[{}]", index.value());
        let kind = match (accessor.component_type, accessor.type_) {
            (Valid(GenericComponentType(kind)), Valid(shape)) if shape.multiplicity() == width => kind,
            _ => return Err(refusal(place, format!("its type must give {width} numbers for each element"))),
        };
        let count = accessor.count.0;
        if count > 3 * MESH_TRIANGLES as u64 {
            return Err(refusal(
                place,
                format!("it has {count} elements, too many for the limit of {MESH_TRIANGLES} triangles"),
            ));
        }
        self.spend(count * width as u64, &place)?;
        let layout = Layout { kind, width, normalized: accessor.normalized, place: &place };
        let mut numbers = match accessor.buffer_view {
            Some(view) => self.elements(view, accessor.byte_offset.map_or(0, |it| it.0), count, layout)?,
            None => vec![0.0; count as usize * width],
        };
        if let Some(sparse) = &accessor.sparse {
            let damaged = || refusal(&place, "its sparse indices are damaged");
            let Valid(IndexComponentType(kind)) = sparse.indices.component_type else {
                return Err(damaged());
            };
            let (count, indices) =
                (sparse.count.0.min(count), Layout { kind, width: 1, normalized: false, ..layout });
            let indices =
                self.elements(sparse.indices.buffer_view, sparse.indices.byte_offset.0, count, indices)?;
            let values =
                self.elements(sparse.values.buffer_view, sparse.values.byte_offset.0, count, layout)?;
            for (index, value) in indices.into_iter().zip(values.chunks_exact(width)) {
                numbers
                    .chunks_exact_mut(width)
                    .nth(index as usize)
                    .ok_or_else(damaged)?
                    .copy_from_slice(value);
            }
        }
        Ok(numbers)
    }

    fn elements(
        &self,
        view: Index<buffer::View>,
        offset: u64,
        count: u64,
        layout: Layout,
    ) -> Result<Vec<f64>, SceneError> {
        let (index, view) = (view.value(), item(&self.root.buffer_views, "bufferViews", view.value())?);
        let buffer = self.buffer(view.buffer.value())?;
        let bytes =
            part(buffer, view.byte_offset.map_or(0, |it| it.0), view.byte_length.0).ok_or_else(|| {
                let cause = format!(
                    "it reaches past the {} bytes of its buffer; is the file cut short?",
                    buffer.len()
                );
                refusal(format!("bufferViews[{index}]"), cause)
            })?;
        let size = (layout.kind.size() * layout.width) as u64;
        let stride = view.byte_stride.map_or(size, |it| size.max(it.0 as u64));
        let mut numbers = Vec::with_capacity(count as usize * layout.width);
        for element in 0..count {
            let element = part(bytes, offset.saturating_add(element.saturating_mul(stride)), size)
                .ok_or_else(|| {
                    refusal(layout.place, format!("it reaches past the end of bufferViews[{index}]"))
                })?;
            numbers.extend(element.chunks_exact(layout.kind.size()).map(|bytes| layout.number(bytes)));
        }
        Ok(numbers)
    }

    fn buffer(&self, index: usize) -> Result<&[u8], SceneError> {
        let cell = item(&self.buffers, "buffers", index)?;
        if let Some(bytes) = cell.get() {
            return Ok(bytes);
        }
        let refuse = |cause: String| refusal(format!("buffers[{index}]"), cause);
        let bytes = match self.root.buffers[index].uri.as_deref() {
            None => self
                .embedded
                .ok_or_else(|| refuse("it has no uri, and the file no binary chunk".into()))?
                .into(),
            Some(uri) if uri.starts_with("data:") => {
                let digits = uri
                    .split_once(";base64,")
                    .map(|it| base64::prelude::BASE64_STANDARD_NO_PAD.decode(it.1.trim_end_matches('=')));
                digits
                    .and_then(Result::ok)
                    .ok_or_else(|| refuse("its data is not valid base64".into()))?
                    .into()
            }
            Some(uri) => {
                let path = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
                Cow::from((self.beside)(&path).map_err(|cause| refuse(format!("{}: {cause}", quote(&path))))?)
            }
        };
        self.bytes_loaded.set(self.bytes_loaded.get() + bytes.len());
        if self.bytes_loaded.get() > MESH_FILE_BYTES {
            return Err(refuse(format!(
                "the buffers are larger than the limit of {} MiB",
                MESH_FILE_BYTES >> 20
            )));
        }
        Ok(cell.get_or_init(|| bytes))
    }
}

#[derive(Clone, Copy)]
struct Layout<'a> {
    kind: ComponentType,
    width: usize,
    normalized: bool,
    place: &'a str,
}

impl Layout<'_> {
    fn number(&self, bytes: &[u8]) -> f64 {
        let bits = bytes.iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte));
        let (value, one) = match self.kind {
            ComponentType::I8 => (f64::from(bits as i8), 127.0),
            ComponentType::U8 => (f64::from(bits), 255.0),
            ComponentType::I16 => (f64::from(bits as i16), 32_767.0),
            ComponentType::U16 => (f64::from(bits), 65_535.0),
            ComponentType::U32 => return f64::from(bits),
            ComponentType::F32 => return f32::from_bits(bits).into(),
        };
        if self.normalized { (value / one).max(-1.0) } else { value }
    }
}

fn part(bytes: &[u8], start: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(start).ok()?..)?.get(..usize::try_from(length).ok()?)
}
