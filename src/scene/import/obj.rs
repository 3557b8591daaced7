//! Wavefront OBJ, through `tobj`.
//!
//! That reader names no line in its errors, and refuses a file for faults in what is of no use here. So it is
//! handed only the positions and faces, a statement at a time.

use std::io::Cursor;

use glam::DVec3;
use tobj::{LoadError, LoadOptions};

use super::{admit, is_coordinate, refusal};
use crate::geometry::mesh::Soup;
use crate::scene::SceneError;
use crate::scene::error::quote;
use crate::scene::limits::MESH_TRIANGLES;

/// Cutting a face into triangles can take time in the square of this.
const MOST_CORNERS: usize = 2000;

pub fn read(bytes: &[u8]) -> Result<Soup, SceneError> {
    if bytes.contains(&0) {
        return Err(refusal("file", "it holds zero bytes; save it as OBJ text, with the encoding UTF-8"));
    }
    let Statements { text, lines } = Statements::of(&String::from_utf8_lossy(bytes))?;
    let options = LoadOptions { ignore_points: true, ignore_lines: true, ..LoadOptions::default() };
    let mut reader = Cursor::new(text.as_bytes());
    let (models, _) =
        tobj::load_obj_buf(&mut reader, &options, |_| Err(LoadError::OpenFileFailed)).map_err(|_| {
            let read = &text[..reader.position() as usize];
            let (index, statement) = read.lines().enumerate().last().unwrap_or_default();
            bad_vertex(lines.get(index).copied().unwrap_or(1), statement)
        })?;

    let Some(tobj::Model { mesh, .. }) = models.first() else { return Ok(Soup::default()) };
    let points = mesh.positions.chunks_exact(3).map(DVec3::from_slice).collect();
    let (mut soup, mut rest, mut arities) =
        (Soup { points, triangles: Vec::new() }, mesh.indices.as_slice(), mesh.face_arities.iter());
    while let Some((face, more)) = rest.split_at_checked(arities.next().map_or(3, |&it| it as usize)) {
        add_face(&mut soup, face);
        rest = more;
    }
    Ok(soup)
}

/// The `v` and `f` statements, one a line, and the line of the file on which each began.
#[derive(Default)]
struct Statements {
    text: String,
    lines: Vec<usize>,
}

impl Statements {
    fn of(file: &str) -> Result<Self, SceneError> {
        let (mut kept, mut statement) = (Self::default(), String::new());
        let (mut vertices, mut triangles, mut highest, mut began) = (0, 0, (0, 0), 1);
        for (number, line) in (1..).zip(file.lines().flat_map(|line| line.split('\r')).chain([""])) {
            let line = line.split('#').next().unwrap_or_default().trim_start_matches('\u{feff}').trim_end();
            statement.extend([line.trim_end_matches('\\'), " "]);
            if line.ends_with('\\') {
                continue;
            }
            let place = || format!("line {began}");
            let mut words = statement.split_whitespace();
            match words.next() {
                Some("v") => {
                    let numbers: Vec<_> = words.take(3).collect();
                    if numbers.iter().any(|it| it.parse().is_ok_and(|value| !is_coordinate(value))) {
                        return Err(bad_vertex(began, &statement));
                    }
                    vertices += 1;
                    if vertices > 3 * MESH_TRIANGLES as i64 {
                        return Err(refusal(
                            place(),
                            format!("more than {} vertices; simplify the model", vertices - 1),
                        ));
                    }
                    kept.push("v", &numbers, began);
                }
                Some("f") => {
                    let corners: Vec<_> =
                        words.take(MOST_CORNERS + 1).filter_map(|it| it.split('/').next()).collect();
                    highest = highest
                        .max((check_face(&corners, vertices).map_err(|it| refusal(place(), it))?, began));
                    triangles += corners.len() - 2;
                    admit(triangles, &place())?;
                    kept.push("f", &corners, began);
                }
                // Passing over a damaged vertex would shift the numbers of all that follow.
                Some(word)
                    if !word.bytes().all(|it| it.is_ascii_lowercase() || it == b'_' || it == b'2')
                        && word != "\u{1a}" =>
                {
                    return Err(refusal(place(), format!("{} is no statement of OBJ", quote(word))));
                }
                _ => {}
            }
            statement.clear();
            began = number + 1;
        }
        if highest.0 > vertices {
            let cause = format!("the face uses vertex {}, but the file has only {vertices}", highest.0);
            return Err(refusal(format!("line {}", highest.1), cause));
        }
        Ok(kept)
    }

    fn push(&mut self, keyword: &str, words: &[&str], line: usize) {
        self.text.extend([keyword, " ", &words.join(" "), "\n"]);
        self.lines.push(line);
    }
}

fn bad_vertex(line: usize, statement: &str) -> SceneError {
    let cause = "a vertex needs three numbers within a billion of zero, with decimal points";
    refusal(format!("line {line}"), format!("{cause}, not {}", quote(statement.trim())))
}

/// Returns the highest vertex that it names. `vertices` came before it.
fn check_face(corners: &[&str], vertices: i64) -> Result<i64, String> {
    if !(3..=MOST_CORNERS).contains(&corners.len()) {
        return Err(format!("a face needs from 3 to {MOST_CORNERS} vertices"));
    }
    corners.iter().try_fold(0, |highest, corner| match corner.parse::<i64>() {
        Ok(index) if index != 0 && index >= -vertices => Ok(index.max(highest)),
        _ => Err(format!("{} is no vertex; they count from 1, or back from -1", quote(corner))),
    })
}

/// A face may be concave, so it is cut by its ears.
fn add_face(soup: &mut Soup, face: &[u32]) {
    if let &[a, b, c] = face {
        return soup.triangles.push([a, b, c]);
    }
    let normal: DVec3 = face.windows(2).map(|side| soup.area([face[0], side[0], side[1]])).sum();
    let (right, up) = normal.normalize_or(DVec3::Y).any_orthonormal_pair();
    let flat = face.iter().map(|&vertex| [right, up].map(|axis| soup.points[vertex as usize].dot(axis)));
    let mut corners: Vec<u32> = Vec::new();
    earcut::Earcut::new().earcut(flat, &[], &mut corners);
    for ear in corners.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| face[ear[corner] as usize]);
        soup.triangles.push(if soup.area([a, b, c]).dot(normal) < 0.0 { [a, c, b] } else { [a, b, c] });
    }
}
