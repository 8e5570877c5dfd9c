//! Turns module syntax into calls of probes. A snippet is one module that imports only built-ins, so one lowering
//! serves the runtimes that load modules and those that run them as CommonJS.

use super::walker::Walker;
use oxc_ast::ast::*;
use oxc_span::GetSpan;

impl Walker<'_, '_> {
    pub(super) fn lower_module_declaration(&mut self, declaration: &ModuleDeclaration) {
        let span = declaration.span();
        let (until, replacement) = match declaration {
            ModuleDeclaration::ImportDeclaration(import) => {
                let specifiers = import.specifiers.as_ref().map_or(&[][..], |specifiers| specifiers);
                self.hoist_import(&import.source.value, specifiers, span);
                (span.end, ";".to_owned())
            }
            ModuleDeclaration::ExportDeclaration(export) => (export.declaration.span().start, String::new()),
            ModuleDeclaration::ExportDefaultDeclaration(export) => {
                let (is_named, is_declaration) = match &export.declaration {
                    ExportDefaultDeclarationKind::FunctionDeclaration(function) => (function.id.is_some(), true),
                    ExportDefaultDeclarationKind::ClassDeclaration(class) => (class.id.is_some(), true),
                    _ => (false, false),
                };
                if is_declaration && !is_named {
                    self.found.edits.insert(span.end, ";");
                }
                let target = if is_named { String::new() } else { format!("{}.default = ", self.reading.probes) };
                (export.declaration.span().start, target)
            }
            _ => (span.end, ";".to_owned()),
        };
        self.found.edits.replace(span.start..until, replacement);
    }

    fn hoist_import(&mut self, name: &str, specifiers: &[ImportDeclarationSpecifier], span: oxc_span::Span) {
        let site = self.site(span);
        let namespace = format!("{}.import({name:?},{site})", self.reading.probes);
        self.found.imports += &format!("{namespace};");
        for specifier in specifiers {
            let member = match specifier {
                ImportDeclarationSpecifier::ImportSpecifier(named) => format!("[{:?}]", named.imported.name().as_str()),
                ImportDeclarationSpecifier::ImportDefaultSpecifier(_) => ".default".to_owned(),
                ImportDeclarationSpecifier::ImportNamespaceSpecifier(_) => String::new(),
            };
            self.found.imports += &format!("const {} = {namespace}{member};", specifier.local().name);
        }
    }

    pub(super) fn lower_dynamic_import(&mut self, import: &ImportExpression) {
        let keyword = import.span.start..import.span.start + "import".len() as u32;
        self.found.edits.replace(keyword, format!("{}.importLater", self.reading.probes));
    }
}
