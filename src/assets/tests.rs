//! What the window and the command line ask of a loader, beyond the library's interface.

use super::*;
use crate::progress::Progress;
use crate::text::Encoding;
use std::io::Write;
use std::path::PathBuf;
use tempfile::TempDir;

fn write_zip(folder: &TempDir, name: &str, entries: &[(&str, &[u8])]) -> PathBuf {
    let path = folder.path().join(name);
    let mut zip = zip::ZipWriter::new(std::fs::File::create(&path).unwrap());
    for (name, bytes) in entries {
        zip.start_file(*name, zip::write::SimpleFileOptions::default())
            .unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap();
    path
}

fn write(folder: &TempDir, name: &str, bytes: &[u8]) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, bytes).unwrap();
    path
}

#[test]
fn a_zip_is_classified_by_what_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    let loader = Loader::default();
    assert_eq!(loader.classify(folder.path()), PathKind::Folder);
    for (names, kind, contents) in [
        (["a.rwx", "a.seq"], PathKind::Model, None),
        (
            ["a.png", "a.x"],
            PathKind::Model,
            Some(ZipContents::OtherModels),
        ),
        (
            ["a.seq", "a.txt"],
            PathKind::Sequence,
            Some(ZipContents::Sequences),
        ),
        (
            ["a.bmp", "a.txt"],
            PathKind::Image,
            Some(ZipContents::Images),
        ),
        (
            ["a.wav", "a.txt"],
            PathKind::Model,
            Some(ZipContents::Other),
        ),
    ] {
        let entries = names.map(|name| (name, b"Block 1 1 1".as_slice()));
        let path = write_zip(&folder, "a.zip", &entries);
        assert_eq!(loader.classify(&path), kind, "{names:?}");
        let holds = match loader.load_origin(&Origin::File(path), &Progress::default()) {
            Err(LoadFailure::NoModel { holds, .. }) => Some(holds),
            Err(LoadFailure::Unreadable(problem)) => panic!("{problem}"),
            Ok(_) => None,
        };
        assert_eq!(holds, contents, "{names:?}");
    }
}

#[test]
fn a_zipped_include_is_copied_byte_for_byte_and_its_copy_takes_its_place() {
    const PART: &[u8] = b"# f\xfcr alle\r\nBlock 1 1 1\r\nInclude bolt\r\n";
    let folder = tempfile::tempdir().unwrap();
    write_zip(
        &folder,
        "part.zip",
        &[("part.rwx", PART), ("bolt.rwx", b"Block 1 1 1")],
    );
    let path = write(&folder, "a.rwx", b"Include part");
    let mut loader = Loader::default();
    let model = loader.load(&path).unwrap();
    let origin = Origin::File(path.clone());
    assert_eq!(loader.source_bytes(&origin, &model, 1).unwrap(), PART);

    let copy = write(&folder, "copy.rwx", b"Block 2 2 2\nInclude bolt");
    let original = model.sources.files()[1].name.to_string();
    loader.options.edited_copies.push((original, copy.clone()));
    let model = loader.load(&path).unwrap();
    assert_eq!(model.area(None), 30.0);
    assert_eq!(model.provenance.editable, [Some(path), Some(copy), None]);
}

#[test]
fn the_copy_of_an_imported_script_keeps_its_images() {
    let folder = tempfile::tempdir().unwrap();
    let exported = load("samples/cottage.rwx")
        .unwrap()
        .to_glb(&Default::default());
    let path = write(&folder, "a.glb", &exported.unwrap());
    let mut loader = Loader::default();
    let model = loader.load(&path).unwrap();
    assert_eq!(model.provenance.editable, [None]);

    let origin = Origin::File(path);
    let copy = write(
        &folder,
        "copy.rwx",
        &loader.source_bytes(&origin, &model, 0).unwrap(),
    );
    assert!(loader.load(&copy).unwrap().missing_textures().count() > 0);
    loader.original = Some(origin);
    let model = loader.load(&copy).unwrap();
    assert_eq!(model.problems.list(), []);
    assert_eq!(model.provenance.imported_from, None);
}

#[test]
fn a_cancelled_load_gives_no_model() {
    let progress = Progress::default();
    progress.cancel();
    let origin = Origin::File("samples/table.rwx".into());
    assert!(Loader::default().load_origin(&origin, &progress).is_err());
}

#[test]
fn an_avatar_list_is_read_in_the_encoding_of_the_scripts() {
    let folder = tempfile::tempdir().unwrap();
    let list =
        b"avatar\ngeometry=j\xfcrgen.rwx\nbeginexp\nGru\xdf=gru\xdf\nNod=gone\nendexp\nendavatar\n";
    write(&folder, "avatars.dat", list);
    write(&folder, "gruß.seq", b"");
    let origin = Origin::File(write(&folder, "jürgen.rwx", b""));
    let mut loader = Loader::default();
    assert_eq!(loader.sequence_choices(&origin).len(), 1);

    loader.options.encoding = Encoding::for_label("windows-1252").unwrap();
    let choices = loader.sequence_choices(&origin);
    let offered: Vec<_> = choices
        .iter()
        .map(|choice| (choice.label.as_str(), choice.item.is_some()))
        .collect();
    assert_eq!(offered, [("Gruß", true), ("Nod", false), ("gruß", true)]);
}

#[test]
fn an_avatar_list_labels_the_sequences_of_its_model() {
    const LIST: &str = "version 3
        avatar\n geometry=other.rwx\n beginimp\n idle=no\n endimp\n endavatar
        avatar # me\n name=Man\n geometry=MAN.rwx
            beginimp\n walk=stroll\n endimp
            beginexp\n group=Fun\n Take a bow=bow\n endexp
        endavatar";
    let folder = tempfile::tempdir().unwrap();
    for name in ["avatars", "Seqs"] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
    }
    write_zip(
        &folder,
        "avatars/avatars.zip",
        &[("avatars.dat", LIST.as_bytes())],
    );
    write_zip(&folder, "Seqs/Stroll.zip", &[("stroll.seq", b"")]);
    let model = write_zip(
        &folder,
        "avatars/man.zip",
        &[("man.rwx", b""), ("wave.seq", b"")],
    );

    let choices = Loader::default().sequence_choices(&Origin::File(model));
    let offered: Vec<_> = choices
        .iter()
        .map(|choice| {
            (
                choice.section.as_str(),
                choice.label.as_str(),
                choice.item.is_some(),
            )
        })
        .collect();
    let expected = [
        ("States", "walk", true),
        ("Gestures: Fun", "Take a bow", false),
        ("Files", "Stroll", true),
        ("Files", "wave", true),
    ];
    assert_eq!(offered, expected);
}
