//! The completions and the manual page, both made from the command line's definition.

use std::io;

use clap::CommandFactory;
use clap_mangen::Man;

use crate::cli::Cli;

pub(crate) fn generate_completions(shell: clap_complete::Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "spirv-bindgen", &mut script);
    script
}

/// Returns one page with a section for each subcommand.
pub(crate) fn render_page() -> Vec<u8> {
    let mut page = Vec::new();
    write_page(&mut page).expect("writing to memory cannot fail");
    page
}

fn write_page(page: &mut Vec<u8>) -> io::Result<()> {
    let mut command = Cli::command().disable_help_subcommand(true);
    command.build();
    let main = Man::new(command.clone()).source(concat!("spirv-bindgen ", env!("CARGO_PKG_VERSION")));
    for section in
        [Man::render_title, Man::render_name_section, Man::render_synopsis_section, Man::render_extra_section]
    {
        page.extend(render_renamed_section(&main, section, "EXTRA", "DESCRIPTION")?);
    }
    for subcommand in command.get_subcommands() {
        let man = Man::new(subcommand.clone());
        page.extend(render_renamed_section(
            &man,
            Man::render_description_section,
            "DESCRIPTION",
            &subcommand.get_name().to_uppercase(),
        )?);
        let mut details = Vec::new();
        man.render_synopsis_section(&mut details)?;
        man.render_options_section(&mut details)?;
        page.extend(String::from_utf8_lossy(&details).replace(".SH ", ".SS ").bytes());
    }
    Ok(())
}

fn render_renamed_section(
    man: &Man,
    section: fn(&Man, &mut dyn io::Write) -> io::Result<()>,
    from: &str,
    to: &str,
) -> io::Result<Vec<u8>> {
    let mut roff = Vec::new();
    section(man, &mut roff)?;
    Ok(String::from_utf8_lossy(&roff).replace(&format!(".SH {from}"), &format!(".SH {to}")).into_bytes())
}
