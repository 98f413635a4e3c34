% The solver has no set variables: this turns each into an array of booleans.
include "nosets.mzn";
