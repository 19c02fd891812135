logs:
  problem: id
  arm: arm
  outcome: ok
  scores: {rating: rating}
  slices: {subject: subject}
  conditions: {prompt: prompt}
  messages: chat
