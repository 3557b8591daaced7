//! Imports the scene files of Berkeley's CS184 cloth assignment, with that course's meaning.
//!
//! Students extend the format, so a key that the course does not have is a warning here, not an error.

use super::check::direction;
use super::error::{Checked, Fault, nearest, quote};
use super::json::Json;
use super::limits::*;
use super::part::{Field, Part, check_fields, keys_of, missing};
use super::{Cloth, Integrator, Loaded, Model, Object, PinBox, Plane, Scene, SolidContact, Sphere};

/// The course takes 90 frames of 30 steps in a second; here that is 60 frames of 45.
const COURSE_SUBSTEPS: u32 = 45;
const COURSE_GRAVITY: f64 = 9.8;
/// An upright cloth starts this rough, in metres, so that it can buckle.
const UPRIGHT_JITTER: f64 = 0.001;
const SECTIONS: [&str; 3] = ["cloth", "plane", "sphere"];

pub(super) fn recognises(json: &Json) -> bool {
    let has_grid = json.get("cloth").is_some_and(|cloth| cloth.get("num_width_points").is_some());
    has_grid || (json.get("objects").is_none() && SECTIONS.iter().any(|key| json.get(key).is_some()))
}

pub(super) fn convert(json: &Json) -> Checked<Loaded> {
    let mut warnings = Vec::new();
    warn_of_extra_keys("scene", json, &SECTIONS, &mut warnings)?;
    let mut scene = Scene { gravity: [0.0, -COURSE_GRAVITY, 0.0], ..Scene::default() };
    // The course meets the plane before the sphere, whatever the file's order.
    for (key, convert) in SECTIONS.into_iter().zip([cloth, plane, sphere]) {
        if let Some(section) = json.get(key) {
            scene.objects.push(convert(section, &mut warnings).map_err(|fault| fault.under(key))?);
        }
    }
    scene.name_objects();
    scene.find_fault()?;
    Ok(Loaded { scene, warnings })
}

fn cloth(json: &Json, warnings: &mut Vec<String>) -> Checked<Object> {
    let mut cloth = Cloth {
        model: Model::Springs,
        integrator: Some(Integrator::Verlet),
        substeps: Some(COURSE_SUBSTEPS),
        air_drag: 0.0,
        warp: [1.0, 0.0, 0.0],
        ..Cloth::default()
    };
    let (mut orientation, mut pinned) = (0_u32, Vec::<[f64; 2]>::new());
    let Cloth { size: [width, height], resolution: [across, along], springs, .. } = &mut cloth;
    let fields = vec![
        Field::required("width", width, &LENGTH),
        Field::required("height", height, &LENGTH),
        Field::required("num_width_points", across, &RESOLUTION),
        Field::required("num_height_points", along, &RESOLUTION),
        Field::required("orientation", &mut orientation, &FRACTION),
        Field::required("thickness", &mut springs.thickness, &THICKNESS),
        Field::required("density", &mut springs.density, &SPRING_DENSITY),
        Field::required("ks", &mut springs.ks, &SPRING_STIFFNESS),
        Field::required("damping", &mut springs.damping, &PERCENT),
        Field::required("enable_structural", &mut springs.structural, &ANY),
        Field::required("enable_shearing", &mut springs.shear, &ANY),
        Field::required("enable_bending", &mut springs.bending, &ANY),
    ];
    read_section("cloth", json, fields, &["pinned"], warnings)?;
    if let Some(list) = json.get("pinned") {
        pinned.read(list, &PIN_LIST).map_err(|fault| fault.under("pinned"))?;
    }
    let vertices = (cloth.resolution[0] * cloth.resolution[1]) as usize;
    if vertices > VERTICES {
        return Err(Fault::new(format!("has {vertices} points; the limit is {VERTICES}")));
    }

    cloth.springs.contact = SolidContact::Cs184;
    if orientation == 0 {
        (cloth.origin, cloth.weft) = ([0.0, 1.0, 0.0], [0.0, 0.0, 1.0]);
    } else {
        (cloth.origin, cloth.weft, cloth.springs.jitter) = ([0.0; 3], [0.0, 1.0, 0.0], UPRIGHT_JITTER);
    }
    let mut outside = Vec::new();
    for [i, j] in pinned {
        match pin_box(&cloth, [i, j]) {
            Some(pin) => cloth.pins.push(pin),
            None => outside.push(format!("[{i}, {j}]")),
        }
    }
    if !outside.is_empty() {
        let [i, j] = cloth.resolution.map(|count| count - 1);
        let pins = list(outside.into_iter());
        warnings.push(format!("cloth.pinned: ignored {pins}, outside the grid of [0, 0] to [{i}, {j}]"));
    }
    Ok(Object::Cloth(Box::new(cloth)))
}

/// A box round the one vertex with these indices, if the grid has it.
fn pin_box(cloth: &Cloth, indices: [f64; 2]) -> Option<PinBox> {
    let mut centre = glam::DVec3::from(cloth.origin);
    let mut reach = glam::DVec3::splat(2.0 * UPRIGHT_JITTER);
    for (side, axis) in [cloth.warp, cloth.weft].map(glam::DVec3::from).into_iter().enumerate() {
        let (index, last) = (indices[side], f64::from(cloth.resolution[side] - 1));
        if index.fract() != 0.0 || !(0.0..=last).contains(&index) {
            return None;
        }
        let spacing = cloth.size[side] / last;
        centre += axis * (index * spacing);
        reach = reach * (1.0 - axis) + axis * (spacing / 4.0);
    }
    Some(PinBox { min: (centre - reach).into(), max: (centre + reach).into() })
}

fn plane(json: &Json, warnings: &mut Vec<String>) -> Checked<Object> {
    let mut plane = Plane::default();
    let fields = vec![
        Field::required("point", &mut plane.point, &COORDINATE),
        Field::required("normal", &mut plane.normal, &DIRECTION),
        Field::required("friction", &mut plane.friction, &FRACTION),
    ];
    read_section("plane", json, fields, &[], warnings)?;
    direction(plane.normal, "normal")?;
    Ok(Object::Plane(plane))
}

fn sphere(json: &Json, warnings: &mut Vec<String>) -> Checked<Object> {
    let mut sphere = Sphere::default();
    let fields = vec![
        Field::required("origin", &mut sphere.position, &COORDINATE),
        Field::required("radius", &mut sphere.radius, &RADIUS),
        Field::required("friction", &mut sphere.friction, &FRACTION),
    ];
    read_section("sphere", json, fields, &[], warnings)?;
    Ok(Object::Sphere(sphere))
}

fn read_section(
    name: &str,
    json: &Json,
    mut fields: Vec<Field>,
    optional: &[&'static str],
    warnings: &mut Vec<String>,
) -> Checked {
    warn_of_extra_keys(name, json, &[&keys_of(&fields), optional].concat(), warnings)?;
    let known = keys_of(&fields);
    for field in &mut fields {
        let value = json.get(field.key).ok_or_else(|| {
            Fault::new(format!("read as a CS184 {name}, where {}", missing(field.key, json, &known).cause))
        })?;
        field.part.read(value, field.range).map_err(|fault| fault.under(field.key))?;
    }
    check_fields(fields)
}

fn warn_of_extra_keys(place: &str, json: &Json, known: &[&str], warnings: &mut Vec<String>) -> Checked {
    let extra = json.entries()?.iter().map(|(key, _)| key.as_ref()).filter(|key| !known.contains(key));
    let keys = list(extra.map(|key| match nearest(key, known).filter(|best| json.get(best).is_none()) {
        Some(best) => format!("{} (did you mean {}?)", quote(key), quote(best)),
        None => quote(key),
    }));
    if !keys.is_empty() {
        warnings.push(format!("{place}: ignored {keys}, which the CS184 format does not have"));
    }
    Ok(())
}

/// As many items as a message can hold.
fn list(mut items: impl Iterator<Item = String>) -> String {
    let shown = items.by_ref().take(40).collect::<Vec<_>>().join(", ");
    if items.next().is_some() { shown + " and more" } else { shown }
}
