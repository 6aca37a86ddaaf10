//! Scripts, folding, segmentation and spans.
