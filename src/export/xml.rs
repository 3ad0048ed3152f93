//! Writes XML, through `quick-xml`.

use std::io::{self, Write};

use quick_xml::{
    Writer,
    events::{BytesDecl, BytesEnd, BytesStart, BytesText, Event},
};

use crate::escape;

pub struct Xml<'a>(Writer<io::BufWriter<&'a mut dyn Write>>);

fn start<'a>(tag: &'a str, attributes: &[(&str, String)]) -> BytesStart<'a> {
    let mut start = BytesStart::new(tag);
    for (name, value) in attributes {
        start.push_attribute((name.as_bytes(), escape::xml(value).as_bytes()));
    }
    start
}

impl<'a> Xml<'a> {
    /// Writes a whole document, whose root element `contents` adds.
    pub fn document(
        output: &'a mut dyn Write,
        contents: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut xml = Self(Writer::new_with_indent(io::BufWriter::new(output), b' ', 1));
        xml.0.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
        contents(&mut xml)?;
        writeln!(xml.0.get_mut())?;
        xml.0.get_mut().flush()
    }

    pub fn empty(&mut self, tag: &str, attributes: &[(&str, String)]) -> io::Result<()> {
        self.0.write_event(Event::Empty(start(tag, attributes)))
    }

    pub fn element(
        &mut self,
        tag: &str,
        attributes: &[(&str, String)],
        contents: impl FnOnce(&mut Self) -> io::Result<()>,
    ) -> io::Result<()> {
        self.0.write_event(Event::Start(start(tag, attributes)))?;
        contents(self)?;
        self.0.write_event(Event::End(BytesEnd::new(tag)))
    }

    pub fn text(&mut self, text: &str) -> io::Result<()> {
        self.0.write_event(Event::Text(BytesText::new(&escape::for_xml(text))))
    }
}
