//! The JavaScript `Viewer`: the renderer on a canvas, through WebGPU or WebGL2 as the build's feature says.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use wasm_bindgen::prelude::*;
use web_sys::HtmlCanvasElement;
use wgpu::{CurrentSurfaceTexture, TextureFormat};

use crate::render::gpu::Renderer;
use crate::render::image::Image;
use crate::render::{camera, color};

/// One frame can be prepared while the GPU draws another. More would only add delay.
const MAX_FRAMES_IN_FLIGHT: u32 = 2;

const BACK_END: &str = if cfg!(feature = "webgpu") { "WebGPU" } else { "WebGL2" };

/// What the device reports through callbacks.
#[derive(Default)]
struct Status {
    frames_in_flight: AtomicU32,
    /// The first cause, since later errors follow from it.
    lost: OnceLock<String>,
}

impl Status {
    fn lose(&self, cause: &str) {
        self.lost.get_or_init(|| format!("{BACK_END}: {cause}"));
    }
}

/// Draws a simulation's stage and poses on a canvas. Once `lost` is set, its methods do nothing.
#[wasm_bindgen]
pub struct Viewer {
    renderer: Renderer,
    surface: wgpu::Surface<'static>,
    device: wgpu::Device,
    queue: wgpu::Queue,
    format: TextureFormat,
    /// Absent while the canvas has no area.
    size: Option<[u32; 2]>,
    status: Arc<Status>,
}

#[wasm_bindgen]
impl Viewer {
    /// Rejects, with the cause, when the browser gives no adapter or device.
    pub async fn create(canvas: HtmlCanvasElement) -> Result<Viewer, JsError> {
        console_error_panic_hook::set_once();
        let failure = |cause: &dyn std::fmt::Display| JsError::new(&format!("{BACK_END}: {cause}"));
        #[cfg(feature = "webgpu")]
        if !wgpu::util::is_browser_webgpu_supported().await {
            return Err(failure(&"the browser offers no adapter"));
        }
        let (width, height) = (canvas.width(), canvas.height());
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let surface =
            instance.create_surface(wgpu::SurfaceTarget::Canvas(canvas)).map_err(|e| failure(&e))?;
        let options =
            wgpu::RequestAdapterOptions { compatible_surface: Some(&surface), ..Default::default() };
        let adapter = instance.request_adapter(&options).await.map_err(|e| failure(&e))?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor { required_limits, ..Default::default() };
        let (device, queue) = adapter.request_device(&wanted).await.map_err(|e| failure(&e))?;
        let format = (surface.get_capabilities(&adapter).formats.into_iter())
            .find(|format| matches!(format, TextureFormat::Rgba8Unorm | TextureFormat::Bgra8Unorm))
            .ok_or_else(|| failure(&"the canvas has no 8-bit colour format"))?;

        let status = Arc::new(Status::default());
        let (on_loss, on_error) = (status.clone(), status.clone());
        device.set_device_lost_callback(move |_, why| on_loss.lose(&format!("the device was lost. {why}")));
        // After an error, such as running out of memory, frames would be blank with nobody told.
        device.on_uncaptured_error(Arc::new(move |error: wgpu::Error| on_error.lose(&error.to_string())));

        let renderer = Renderer::new(device.clone(), queue.clone(), format);
        let mut viewer = Self { renderer, surface, device, queue, format, size: None, status };
        viewer.resize(width.into(), height.into());
        Ok(viewer)
    }

    /// Takes the bytes of `Simulation.stage()`. A pose must follow.
    #[wasm_bindgen(js_name = setStage)]
    pub fn set_stage(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        let stage = postcard::from_bytes(bytes).map_err(|e| JsError::new(&format!("stage: {e}")))?;
        Ok(self.working().map_or(Ok(()), |renderer| renderer.set_stage(stage))?)
    }

    /// Takes the bytes of `Simulation.pose()`. Throws if they do not fit the stage.
    #[wasm_bindgen(js_name = setPose)]
    pub fn set_pose(&mut self, bytes: &[u8]) -> Result<(), JsError> {
        let pose = postcard::from_bytes(bytes).map_err(|e| JsError::new(&format!("pose: {e}")))?;
        Ok(self.working().map_or(Ok(()), |renderer| renderer.set_pose(pose))?)
    }

    /// Takes a scene's `view` object.
    #[wasm_bindgen(js_name = setView)]
    pub fn set_view(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "object")] view: JsValue,
    ) -> Result<(), JsError> {
        let view = serde_wasm_bindgen::from_value(view).map_err(|e| JsError::new(&format!("view: {e}")))?;
        if let Some(renderer) = self.working() {
            renderer.set_view(view);
        }
        Ok(())
    }

    /// Sets the image of the texture, bump and displacement shaders: sRGB, at most 2048 pixels a side.
    #[wasm_bindgen(js_name = setImage)]
    pub fn set_image(&mut self, rgba: &[u8], width: u32, height: u32) -> Result<(), JsError> {
        let image = Image::from_rgba(rgba, width, height)?;
        if let Some(renderer) = self.working() {
            renderer.set_image(Some(image));
        }
        Ok(())
    }

    /// Goes back to the default image.
    #[wasm_bindgen(js_name = clearImage)]
    pub fn clear_image(&mut self) {
        if let Some(renderer) = self.working() {
            renderer.set_image(None);
        }
    }

    /// Sets the canvas's size in device pixels, shrunk in proportion if it is too large. At 0 nothing is drawn.
    pub fn resize(&mut self, width: f64, height: f64) {
        let size = camera::picture_size(width, height, self.device.limits().max_texture_dimension_2d);
        if size != self.size {
            self.size = size;
            self.configure();
        }
    }

    /// Draws the latest pose from a scene's `camera` object.
    pub fn draw(
        &mut self,
        #[wasm_bindgen(unchecked_param_type = "object")] camera: JsValue,
    ) -> Result<(), JsError> {
        let camera =
            serde_wasm_bindgen::from_value(camera).map_err(|e| JsError::new(&format!("camera: {e}")))?;
        if self.size.is_none() || self.is_lost() {
            return Ok(());
        }
        match self.surface.get_current_texture() {
            CurrentSurfaceTexture::Success(output) | CurrentSurfaceTexture::Suboptimal(output) => {
                self.renderer.draw(&camera, &output.texture);
                self.queue.present(output);
                let status = self.status.clone();
                status.frames_in_flight.fetch_add(1, Relaxed);
                self.queue.on_submitted_work_done(move || {
                    status.frames_in_flight.fetch_sub(1, Relaxed);
                });
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.configure(),
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.status.lose("the canvas can no longer be drawn on");
            }
        }
        Ok(())
    }

    /// Whether the GPU is still at work on earlier frames. Skip drawing then, so that work never queues up.
    #[wasm_bindgen(getter)]
    pub fn busy(&self) -> bool {
        // WebGL2 reports finished work only when asked.
        !self.is_lost()
            && self.device.poll(wgpu::PollType::Poll).is_ok()
            && self.status.frames_in_flight.load(Relaxed) >= MAX_FRAMES_IN_FLIGHT
    }

    /// Why this viewer can no longer draw. Free it then, and create another on a new canvas.
    #[wasm_bindgen(getter)]
    pub fn lost(&self) -> Option<String> {
        self.is_lost().then(|| self.status.lost.get().cloned()).flatten()
    }
}

impl Viewer {
    fn is_lost(&self) -> bool {
        // wgpu does not watch a WebGL context, and the `webglcontextlost` event comes after calls start to fail.
        #[cfg(feature = "webgl")]
        if self.device.as_webgl_context().is_some_and(|context| context.is_context_lost()) {
            self.status.lose("the context was lost");
        }
        self.status.lost.get().is_some()
    }

    fn working(&mut self) -> Option<&mut Renderer> {
        (!self.is_lost()).then_some(&mut self.renderer)
    }

    fn configure(&self) {
        if let Some([width, height]) = self.size
            && !self.is_lost()
        {
            let configuration = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: self.format,
                color_space: wgpu::SurfaceColorSpace::Auto,
                width,
                height,
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: MAX_FRAMES_IN_FLIGHT,
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: Vec::new(),
            };
            self.surface.configure(&self.device, &configuration);
        }
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        self.device.destroy();
    }
}

/// CSS colours for a legend, evenly from no strain to the view's `strain_scale`.
#[wasm_bindgen(js_name = strainColors)]
pub fn strain_colors() -> Vec<String> {
    color::strain_css()
}
