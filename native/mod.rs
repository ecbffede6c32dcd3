//! The native tool: everything that needs files, threads, a clock or the network.

pub mod cli;
pub mod compress;
pub mod data;
pub mod device;
pub mod download;
pub mod eval;
pub mod files;
pub mod learn;
pub mod models;
pub mod parallel;
pub mod pretrained;
pub mod progress;
pub mod recipes;
pub mod report;
pub mod reproduce;
