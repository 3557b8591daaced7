//! Writes frames as Wavefront OBJ files, one for each cloth or moving solid and frame.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use glam::DVec3;
use pliant::cloth::Cloth;
use pliant::world::World;
use unicode_normalization::UnicodeNormalization;

use crate::console::{Failure, warn};

/// Leaves room for a suffix within the 255 bytes that file systems allow.
const STEM_BYTES: usize = 200;

pub struct FrameWriter {
    folder: PathBuf,
    /// Each object's name, and the start of its file names.
    stems: Vec<(String, String)>,
}

impl FrameWriter {
    pub fn create(folder: &Path, world: &World) -> Result<Self, Failure> {
        fs::create_dir_all(folder).map_err(|error| {
            Failure::bad_input(
                format_args!("--frames {}", folder.display()),
                format!("cannot make the folder: {error}"),
            )
        })?;
        let mut taken = HashSet::new();
        let mut stems = Vec::new();
        for name in world.cloths().map(Cloth::name).chain(world.moving_solids()) {
            let stem = unique(&safe_stem(name), &mut taken);
            if stem != name {
                warn(format_args!("the frames of {name:?} are written as {stem}_00000.obj and so on"));
            }
            stems.push((name.to_owned(), stem));
        }
        Ok(Self { folder: folder.into(), stems })
    }

    pub fn write(&self, world: &World) -> Result<(), Failure> {
        for (name, stem) in &self.stems {
            let path = self.folder.join(format!("{stem}_{:05}.obj", world.frame()));
            let written = match (world.cloth(name), world.outline(name).unwrap_or_default()) {
                (Some(cloth), _) => {
                    write_obj(&path, cloth.positions(), cloth.triangles(), &cloth.strands().0)
                }
                (None, solid) => write_obj(&path, &solid.positions, &solid.triangles, &[]),
            };
            written.map_err(|cause| Failure::Output { subject: path.display().to_string(), cause })?;
        }
        Ok(())
    }
}

/// Rust prints the shortest decimal that reads back as the same number, so no precision is lost.
fn write_obj(
    path: &Path,
    positions: &[DVec3],
    triangles: &[[u32; 3]],
    strands: &[Vec<u32>],
) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    for position in positions {
        writeln!(out, "v {} {} {}", position.x, position.y, position.z)?;
    }
    for [a, b, c] in triangles {
        writeln!(out, "f {} {} {}", a + 1, b + 1, c + 1)?;
    }
    for strand in strands {
        writeln!(out, "l{}", strand.iter().map(|vertex| format!(" {}", vertex + 1)).collect::<String>())?;
    }
    out.flush()
}

/// A name without what any file system gives a meaning. Dots go too: Windows takes "nul.x" for a device.
fn safe_stem(name: &str) -> String {
    let fits = name.char_indices().take_while(|(start, _)| *start < STEM_BYTES);
    fits.map(|(_, c)| if c.is_control() || r#"/\:*?"<>|."#.contains(c) { '_' } else { c }).collect()
}

/// Numbers a stem that a file system blind to case and to Unicode's normal forms would take for another.
fn unique(stem: &str, taken: &mut HashSet<String>) -> String {
    let mut candidate = stem.to_string();
    for number in 2.. {
        if taken.insert(candidate.to_lowercase().to_uppercase().nfd().collect()) {
            break;
        }
        candidate = format!("{stem}-{number}");
    }
    candidate
}
