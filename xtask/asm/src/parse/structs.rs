//! Structures, which only define offsets. lwasm names a field `Type.field`; as09 gives it a plain
//! name.

use super::cursor::Name;
use super::data::reserved_element_size;
use super::statement::Statement;
use super::{Assembler, Dialect, Parsed};
use crate::expr::{Binary, Expr, Term};
use crate::object::{ItemKind, Span};

#[derive(Clone)]
pub(super) struct Struct {
    pub span: Span,
    name: String,
    size: i32,
    fields: Vec<(String, i32)>,
}

impl Assembler<'_, '_> {
    /// `Name struct`, or as09's `struct Name[,first offset]`.
    pub(super) fn start_struct(&mut self, statement: &mut Statement) -> Parsed {
        let name = if self.dialect == Dialect::As09 {
            statement.operand.name()?
        } else {
            statement.take_label()?
        };
        let size = if statement.operand.eat_comma() {
            self.constant(&mut statement.operand)?
        } else {
            0
        };
        self.open_struct = Some(Struct {
            span: self.span(name.columns),
            name: name.text.to_owned(),
            size,
            fields: Vec::new(),
        });
        Ok(())
    }

    /// In as09 two structures can share the name of a field.
    fn define_offset(&mut self, text: &str, at: &Name, value: Expr) -> Parsed {
        self.count_bytes(
            text.len() + size_of::<crate::object::Symbol>(),
            at.columns.clone(),
        )?;
        self.equate(
            &Name {
                text,
                columns: at.columns.clone(),
            },
            value,
            self.dialect == Dialect::As09,
        )
    }

    /// Names the current offset in the open structure.
    pub(super) fn struct_field(&mut self, name: &Name) -> Parsed {
        self.add_field(name.text, 0, name)
    }

    fn add_field(&mut self, field: &str, beyond: i32, at: &Name) -> Parsed {
        let Some(open) = &mut self.open_struct else {
            return Ok(());
        };
        let offset = open.size.wrapping_add(beyond);
        open.fields.push((field.to_owned(), offset));
        let text = if self.dialect == Dialect::As09 {
            field.to_owned()
        } else {
            format!("{}.{field}", open.name)
        };
        self.define_offset(&text, at, Expr::number(offset))
    }

    pub(super) fn struct_member(&mut self, statement: &mut Statement) -> Parsed {
        let label = statement.label.clone();
        self.label(statement)?;
        let size = match (statement.keyword.as_str(), self.dialect) {
            ("endstruct" | "ends", _) | ("end", Dialect::As09) => {
                return self.end_struct(statement);
            }
            (_, Dialect::As09) => self.as09_member(statement)?,
            (keyword, Dialect::Lwasm) => match reserved_element_size(keyword) {
                Some(size) => self.constant(&mut statement.operand)?.wrapping_mul(size),
                None => self.nested_struct(statement, label.as_ref())?,
            },
        };
        if let Some(open) = &mut self.open_struct {
            open.size = open.size.wrapping_add(size);
        }
        Ok(())
    }

    fn nested_struct(&mut self, statement: &Statement, label: Option<&Name>) -> Parsed<i32> {
        let inner = self.structs.get(statement.operation.text).cloned();
        let inner = inner.ok_or_else(|| {
            statement
                .operation
                .fault("a structure holds only `rmb`, `rmd`, `rmq` and other structures")
        })?;
        if let Some(label) = label {
            for (field, offset) in &inner.fields {
                self.add_field(&format!("{}.{field}", label.text), *offset, label)?;
            }
        }
        Ok(inner.size)
    }

    /// `db name`, `dw name`, `label name`, `ds [name,]size` or `align [boundary]`. Returns its
    /// size.
    fn as09_member(&mut self, statement: &mut Statement) -> Parsed<i32> {
        let cursor = &mut statement.operand;
        let size = match statement.keyword.as_str() {
            "label" => 0,
            "db" => 1,
            "dw" => 2,
            "dd" => 4,
            "ds" => {
                let mut ahead = *cursor;
                if let Some(name) = ahead.name().ok().filter(|_| ahead.eat_comma()) {
                    self.struct_field(&name)?;
                    *cursor = ahead;
                }
                return self.constant(cursor);
            }
            "align" => {
                let offset = self.open_struct.as_ref().map_or(0, |open| open.size);
                return Ok(offset.wrapping_neg().rem_euclid(self.boundary(cursor)?));
            }
            _ => {
                return Err(statement
                    .operation
                    .fault("a structure holds only `db`, `dw`, `ds`, `label` and `align`"));
            }
        };
        self.struct_field(&cursor.name()?)?;
        Ok(size)
    }

    fn end_struct(&mut self, statement: &mut Statement) -> Parsed {
        statement.operand.take_rest();
        let Some(finished) = self.open_struct.take() else {
            return Ok(());
        };
        let name = finished.name.clone();
        let size_name = if self.dialect == Dialect::As09 {
            name.clone()
        } else {
            format!("sizeof{{{name}}}")
        };
        self.define_offset(
            &size_name,
            &statement.operation,
            Expr::number(finished.size),
        )?;
        self.structs.insert(name, finished);
        Ok(())
    }

    /// lwasm's `variable Type` reserves room and defines `variable.field`. Returns whether the
    /// statement was that.
    pub(super) fn struct_instance(
        &mut self,
        statement: &Statement,
        label: Option<&Name>,
    ) -> Parsed<bool> {
        let Some(layout) = self.structs.get(statement.operation.text).cloned() else {
            return Ok(false);
        };
        let label = label.ok_or_else(|| {
            statement
                .operation
                .fault("a variable of a structure's type needs a label")
        })?;
        let start = self.reference(label);
        for (field, offset) in &layout.fields {
            let address = Expr(vec![
                start,
                Term::Number(*offset),
                Term::Binary(Binary::Add),
            ]);
            self.define_offset(&format!("{}.{field}", label.text), label, address)?;
        }
        self.define_offset(
            &format!("sizeof{{{}}}", label.text),
            label,
            Expr::number(layout.size),
        )?;
        self.emit(
            ItemKind::Fill {
                count: Expr::number(layout.size),
                value: None,
            },
            statement.operation.columns.clone(),
        );
        Ok(true)
    }
}
