import recommended from "npm:stylelint-config-recommended@19.1.0";

export default {
  rules: {
    ...recommended.rules,
    // It compares selectors that end alike, such as `.seat small` and `.places small`, though no element matches both.
    "no-descending-specificity": null,
  },
};
