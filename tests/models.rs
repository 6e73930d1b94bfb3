//! Loading and running networks, on a model that takes `a` and `b` and gives `sum` and `difference`, all 2 wide.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use tasksmith::models::{Device, Loader, ModelSettings, Port};

const MODEL: &[u8] = include_bytes!("fixtures/sum_and_difference.onnx");

fn ports(names: [&str; 2], width: usize) -> [Port; 2] {
    names.map(|name| Port::new(name, &[width]))
}

fn loader(model_dir: Option<PathBuf>) -> Loader {
    Loader::new(&ModelSettings { model_dir, ..ModelSettings::default() }).unwrap()
}

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    fs::create_dir_all(&folder).unwrap();
    folder
}

#[test]
fn ports_are_matched_by_name_at_any_batch_size() {
    let mut loader = loader(None);
    let mut network = loader.network("m.onnx", MODEL, ports(["b", "a"], 2), ports(["difference", "sum"], 2)).unwrap();
    assert_eq!(network.run([&[1., 2., 3., 4.], &[10., 20., 30., 40.]]), [[9., 18., 27., 36.], [11., 22., 33., 44.]]);
    assert_eq!(network.run([&[1., 1.], &[5., 7.]]), [[4., 6.], [6., 8.]]);
    assert_eq!(network.run([&[], &[]]), [[0.; 0]; 2]);
    assert!(loader.finish().unwrap().inference_time() > Duration::ZERO);
}

#[test]
fn a_model_that_does_not_fit_is_refused() {
    let refusal = |bytes: &[u8], inputs, outputs| {
        format!("{:#}", loader(None).network::<2, 2>("m.onnx", bytes, inputs, outputs).err().expect("a refusal"))
    };
    let (inputs, outputs) = (ports(["a", "b"], 2), ports(["sum", "difference"], 2));
    assert!(refusal(MODEL, ports(["a", "b"], 3), outputs.clone()).contains(r#"inputs must be "a" f32 [-1, 3]"#));
    assert!(refusal(MODEL, inputs.clone(), ports(["sum", "product"], 2)).contains("outputs must be"));
    assert!(refusal(b"text", inputs, outputs).contains("m.onnx is not an ONNX model"));
}

#[test]
fn a_file_in_the_folder_replaces_only_its_own_namesake() {
    let folder = folder("one-model");
    fs::write(folder.join("first"), "abc").unwrap();
    let mut loader = loader(Some(folder));
    assert_eq!(*loader.file("first", b"embedded").unwrap(), *b"abc");
    assert_eq!(*loader.file("second", b"embedded").unwrap(), *b"embedded");
    assert_eq!(loader.finish().unwrap().versions["first"], "ba7816bf8f01");
}

#[test]
fn a_folder_with_no_model_is_refused() {
    let mut loader = loader(Some(folder("no-model")));
    loader.file("m.onnx", MODEL).unwrap();
    assert!(loader.finish().unwrap_err().to_string().ends_with("holds no model; expected any of m.onnx"));
}

#[test]
#[cfg(embedded_runtime)]
fn cuda_never_falls_back_to_the_cpu() {
    let error =
        Loader::new(&ModelSettings { device: Device::Cuda, ..ModelSettings::default() }).err().expect("a refusal");
    assert!(error.to_string().starts_with("--device cuda does not work here"));
}
