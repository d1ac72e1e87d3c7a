mod lander;
mod orbita;
mod orbita_checkpoint;
mod plankton;
mod plankton_save;
mod relay;
mod relocation;
mod srcset;

pub const TARGETS: &[crate::Target] = &[
    lander::TARGET,
    orbita::TARGET,
    orbita_checkpoint::TARGET,
    plankton::TARGET,
    plankton_save::TARGET,
    relay::TARGET,
    relocation::TARGET,
    srcset::TARGET,
];
