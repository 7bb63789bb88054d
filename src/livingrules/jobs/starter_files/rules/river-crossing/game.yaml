# River Crossing is an invented game that shows the format. From the project's folder, try:
#
#     livingrules build                           publish into output/
#     livingrules check                           list every problem
#     livingrules show river-crossing 2.1         one rule, corrected
#     livingrules show river-crossing --at base   the rules as first printed
#
# A game is known by its folder's name, which is the same under rules/, tables/ and errata/.
# For a game of your own, rename the three folders and replace what is in them.
format: 1
title: River Crossing
version: First printing   # what the uncorrected text is called
date: 2025-03             # a year, a month or a day
credits: Name the designer and the publisher here.
paper: letter             # or a4

# `build` publishes each edition in a folder of its own.
editions:
  official: {}
  with-fog: {with: [fog]}
